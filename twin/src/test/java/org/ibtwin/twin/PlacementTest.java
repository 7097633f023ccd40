package org.ibtwin.twin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricFormat;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.testkit.Fabrics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlacementTest {
    /** Six pods of three leaves, with three hosts on each. */
    private static final Fabric TREE = Fabrics.fatTree3(6, "4xEDR");

    private static final List<Port> HOSTS = TREE.hostPorts();

    @Test
    void aPackedJobTakesTheSmallestLeafThatHoldsIt() {
        assertThat(place("packed", "2", Set.of(HOSTS.get(0), HOSTS.get(1), HOSTS.get(30))))
                .isEqualTo(HOSTS.subList(31, 33));
    }

    @Test
    void aPackedJobStaysInThePodOfItsFirstLeaf() {
        assertThat(place("packed", "7", Set.of(HOSTS.get(0), HOSTS.get(3), HOSTS.get(6))))
                .isEqualTo(HOSTS.subList(9, 16));
    }

    @Test
    void aScatteredJobReachesEveryPodAndThenEveryLeaf() {
        assertThat(place("scattered", "6", Set.of()))
                .extracting(port -> HOSTS.indexOf(port) / 9)
                .containsExactly(0, 1, 2, 3, 4, 5);
        assertThat(place("scattered", "18", Set.of()))
                .extracting(port -> port.peer().node())
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ordered", "packed", "scattered", "random"})
    void jobsKeepApartUntilNoHostIsLeft(String placement) {
        Set<Port> first = Set.copyOf(place(placement, "20", Set.of()));

        assertThat(place(placement, "34", first))
                .doesNotContainAnyElementsOf(first)
                .doesNotHaveDuplicates()
                .hasSize(34);
        assertThatThrownBy(() -> place(placement, "35", first))
                .hasMessageContaining("54 hosts, and other workloads have 20");
    }

    @Test
    void aFragmentedJobHasTheHostsOfARandomOneInTheOrderOfTheirNames() {
        List<Port> random = place("random", "12", Set.of());

        assertThat(place("fragmented", "12", Set.of()))
                .isNotEqualTo(random)
                .isEqualTo(HOSTS.stream().filter(random::contains).toList());
    }

    @Test
    void aPackedJobOnATorusGoesFromEachSwitchToANeighbour() {
        List<Node> switches =
                Job.of("barrier")
                        .with("placement", "packed")
                        .hostPorts(Fabrics.torus(2, "4xEDR", 4, 4), Set.of())
                        .stream()
                        .map(port -> port.peer().node())
                        .distinct()
                        .toList();

        for (int i = 1; i < switches.size(); i++) {
            assertThat(switches.get(i - 1).linkedPorts())
                    .map(port -> port.peer().node())
                    .contains(switches.get(i));
        }
    }

    @Test
    void namedHostsAreOnlyPutInOrderEvenIfTheyAreTaken() {
        assertThat(place("scattered", "node0000[0-1,3-4]", Set.of(HOSTS.getFirst())))
                .extracting(HOSTS::indexOf)
                .containsExactly(0, 3, 1, 4);
    }

    @ParameterizedTest
    @CsvSource({"packed, true", "scattered, true", "fragmented, true", "random, false", "ordered, false"})
    void aWorkloadWithItsOwnSizeSaysIfThePlacementNeedsANumberOfHosts(String placement, boolean says) {
        Job job = Job.of("training")
                .with("model-size", "100M")
                .with("compute-time", "1ms")
                .with("data-parallel", "4")
                .with("placement", placement);

        assertThat(notesOf(job).contains("give --hosts 4")).isEqualTo(says);
        assertThat(notesOf(job.with("hosts", "4"))).doesNotContain("give --hosts");
    }

    @ParameterizedTest
    @CsvSource({"hosts, 4", "placement, random"})
    void aJobCannotChooseOtherHostsThanTheFabricWasRoutedFor(String parameter, String value) {
        RoutedFabric routed = RoutedFabric.of(
                new FabricFile(TREE, FabricFormat.IBNETDISCOVER, List.of(), List.of()),
                RoutedFabricOptions.defaults(),
                "node000[20-29]");

        assertThatThrownBy(() -> Job.of("barrier").with(parameter, value).run(routed, SimulationSettings.defaults()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("not among the hosts that the fabric was routed for");
    }

    private static String notesOf(Job job) {
        return job.plan(TREE, job.hostPorts(TREE, Set.of()), SimulationSettings.defaults())
                .notices()
                .toString();
    }

    private static List<Port> place(String placement, String hosts, Set<Port> taken) {
        return Job.of("barrier")
                .with("placement", placement)
                .with("hosts", hosts)
                .hostPorts(TREE, taken);
    }
}
