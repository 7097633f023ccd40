package org.ibtwin.twin.internal.design;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.design.Topology;
import org.ibtwin.design.internal.Choices;
import org.ibtwin.design.internal.Design;
import org.ibtwin.design.internal.Infeasible;
import org.ibtwin.design.internal.Rates;
import org.ibtwin.design.internal.Requirements;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.PlanFile;
import org.ibtwin.formats.PlanReader;
import org.ibtwin.health.CheckOptions;
import org.ibtwin.health.CheckResult;
import org.ibtwin.health.Checker;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.RoutedFabricOptions;
import org.ibtwin.twin.internal.Failure;
import org.ibtwin.twin.internal.WhatIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds designs for seeded random requirements against what their files show. -Ddesigns=N tries more. */
class RandomDesignsTest {
    private static final int HALVES = 12;
    private static final List<Topology> SHAPES = List.of(Topology.values());

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("designs", 24));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aDesignIsWhatItSays(int seed) throws IOException {
        Random random = new Random(seed);
        Proposal proposal =
                Designs.of(feasible(SHAPES.get(seed % SHAPES.size()), random.nextBoolean() ? 20 : 60, 24, random));
        FabricFile file = FabricReader.read(Designs.write(proposal, DesignFile.FABRIC, folder));
        PlanFile plan = PlanReader.read(Designs.write(proposal, DesignFile.CABLES, folder));
        RoutedFabric routed = RoutedFabric.of(file, RoutedFabricOptions.defaults());

        readsBackAsTheSameFabric(proposal, file);
        usesNoPortTwice(plan.plan());
        hasItsBisection(proposal.design(), file.fabric(), random);
        passesCheckWithItsCableList(proposal, routed, plan);
        if (proposal.design().isFaultTolerant() || proposal.design().needs().faultTolerant()) {
            losesNoHost(proposal, routed);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theWorstOfAllHalvesIsWithinTheStatedBounds(int seed) {
        Design design = Design.of(feasible(SHAPES.get(seed % SHAPES.size()), 9, 6, new Random(seed)));
        Fabric fabric = design.fabric();
        List<Host> hosts = fabric.hosts();

        double worst = IntStream.range(0, 1 << hosts.size())
                .filter(half -> Integer.bitCount(half) == hosts.size() / 2)
                .mapToObj(half -> BitSet.valueOf(new long[] {half}).stream().mapToObj(hosts::get))
                .mapToDouble(half -> MaxFlow.gbps(fabric, half.collect(Collectors.toSet())))
                .min()
                .orElseThrow();

        assertThat(worst)
                .as(design.description())
                .isBetween(
                        design.bisection().leastGbps() - 1e-6,
                        design.bisection().mostGbps() + 1e-6);
    }

    private static Requirements feasible(Topology shape, int mostHosts, int mostPorts, Random random) {
        while (true) {
            Choices choices = new Choices(random.nextInt(2, mostHosts + 1));
            choices.topology = shape;
            choices.radix = random.nextInt(4, mostPorts + 1);
            choices.rails = random.nextInt(3) == 0 ? 2 + random.nextInt(3) : 1;
            choices.split = random.nextInt(4) == 0;
            choices.rate = Rates.parse(
                    choices.split ? "HDR" : List.of("QDR", "FDR", "EDR", "NDR").get(random.nextInt(4)));
            choices.oversubscription = random.nextBoolean() ? null : 1 + random.nextInt(7) / 2.0;
            choices.growTo = random.nextInt(4) == 0 ? choices.hosts + random.nextInt(60) : null;
            choices.faultTolerant = random.nextInt(4) == 0;
            if (shape == Topology.FAT_TREE && random.nextBoolean()) {
                choices.levels = 2 + random.nextInt(2);
                choices.spines = choices.levels == 2 ? Integer.valueOf(1 + random.nextInt(8)) : null;
            }
            try {
                return Design.of(Requirements.of(choices)).needs();
            } catch (Infeasible _) {
                // Draw again.
            }
        }
    }

    private static void readsBackAsTheSameFabric(Proposal proposal, FabricFile file) {
        Design design = proposal.design();
        assertThat(file.notices()).isEmpty();
        assertThat(links(file.fabric())).isEqualTo(links(proposal.design().fabric()));
        assertThat(file.fabric().hosts()).hasSize(design.needs().hosts());
        assertThat(file.fabric().switches()).hasSameSizeAs(design.switches());
        assertThat(file.fabric().links())
                .filteredOn(link -> link.joinsSwitches())
                .hasSize(design.switchLinks());
    }

    private static List<String> links(Fabric fabric) {
        return fabric.links().stream()
                .map(link -> link + " " + link.rate() + " " + link.b().lid() + " "
                        + link.b().guid())
                .toList();
    }

    private static void usesNoPortTwice(CablePlan plan) {
        assertThat(plan.cables().stream().flatMap(cable -> Stream.of(cable.from(), cable.to())))
                .doesNotHaveDuplicates();
    }

    /** The narrow cuts part neighbours least, so half of the halves are runs of hosts. */
    private static void hasItsBisection(Design design, Fabric fabric, Random random) {
        List<Host> hosts = new ArrayList<>(fabric.hosts());
        for (int i = 0; i < HALVES; i++) {
            assertThat(MaxFlow.gbps(fabric, new HashSet<>(hosts.subList(0, hosts.size() / 2))))
                    .as(design.description())
                    .isGreaterThanOrEqualTo(design.bisection().leastGbps() - 1e-6);
            if (i < HALVES / 2) {
                Collections.rotate(hosts, random.nextInt(hosts.size()));
            } else {
                Collections.shuffle(hosts, random);
            }
        }
    }

    private static void passesCheckWithItsCableList(Proposal proposal, RoutedFabric routed, PlanFile plan) {
        CheckResult result = Checker.check(
                routed.fabric(), CheckOptions.defaults().withPlan(plan.plan()).withRoutes(routed.routes()));
        assertThat(plan.notices()).isEmpty();
        assertThat(result.plan().orElseThrow().cablesInPlace())
                .isEqualTo(routed.fabric().links().size());
        assertThat(result.findings().stream().map(finding -> finding.severity() + finding.code()))
                .as(proposal.design().description() + result.findings())
                .isSubsetOf(proposal.design().findings().stream()
                        .map(finding -> finding.severity() + finding.code())
                        .toList());
    }

    private static void losesNoHost(Proposal proposal, RoutedFabric routed) {
        assertThat(proposal.design().isFaultTolerant())
                .as(proposal.design().description())
                .isTrue();
        assertThat(new WhatIf(routed).rank(Failure.each(routed.fabric()), _ -> {}))
                .as(proposal.design().description())
                .isNotEmpty()
                .allSatisfy(outcome -> assertThat(outcome.hostsCutOff())
                        .as(outcome.failure().name())
                        .isEmpty());
    }
}
