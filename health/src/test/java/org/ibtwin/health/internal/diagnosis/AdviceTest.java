package org.ibtwin.health.internal.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.fabric.PortCounter.LINK_DOWNED;
import static org.ibtwin.fabric.PortCounter.SYMBOL_ERRORS;

import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.internal.observed.ManagerReading;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortStatus;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceTest {
    private final Scene scene = new Scene();

    @ParameterizedTest
    @CsvSource({"5, 2, first", "2, 5, second"})
    void aCableThatStrandsASwitchIsDisabledWhereItCanBeEnabledAgain(int first, int second, String larger) {
        Sketch sketch = new Sketch("4xEDR");
        sketch.connect(sketch.addSwitch("first", 8, first), sketch.addSwitch("second", 8, second));
        Scene chain = new Scene(sketch.build())
                .count(larger + ":6", SYMBOL_ERRORS, 9000)
                .sweep();
        assertThat(commands(chain).getLast().line())
                .isEqualTo("ibportstate -G "
                        + Guids.format(chain.port(larger).node().guid()) + " 6 disable");
    }

    @Test
    void theLastOfSeveralBadUplinksIsSaidToCutOffTheLeaf() {
        IntStream.rangeClosed(1, 3).forEach(up -> scene.count("leaf000:" + (4 + up), SYMBOL_ERRORS, 9000 - up));
        Scene thin = scene.sweep()
                .dump(scene.fabric.without(List.of(scene.port("leaf000:8").link())));
        thin.snapshots.removeFirst();
        assertThat(thin.diagnosis().causes().subList(0, 3))
                .map(cause -> cause.commands().getLast().purpose())
                .satisfiesExactly(
                        first -> assertThat(first).endsWith("cuts off no host"),
                        second -> assertThat(second).endsWith("cuts off no host"),
                        third -> assertThat(third)
                                .contains("by itself, but node00000, node00001, node00002, node00003 together"));
    }

    @Test
    void cuttingOffTheMasterManagerIsSaid() {
        scene.count("node00000", SYMBOL_ERRORS, 9000)
                .sweep()
                .see(file -> file.add(new ManagerReading(scene.ref("node00000"), ManagerReading.State.MASTER, 1)));
        assertThat(commands(scene).getLast().purpose()).contains("the master subnet manager is behind it");
    }

    @Test
    void countsOfUnknownAgeAreToBeReadAgainFirst() {
        scene.count("leaf000:5", SYMBOL_ERRORS, 9000).sweep();
        assertThat(scene.first().advice()).startsWith("These counts are of unknown age");
        assertThat(scene.count("leaf000:5", SYMBOL_ERRORS, 9000).sweep().first().advice())
                .startsWith("Reseat");
    }

    @Test
    void oneDropIsNoReasonToDrainAHost() {
        scene.sweep()
                .count("leaf000:1", LINK_DOWNED, 1)
                .count("node00000", LINK_DOWNED, 1)
                .sweep();
        assertThat(scene.first().code()).isEqualTo("flapping-link");
        assertThat(commands(scene)).isEmpty();
    }

    @Test
    void aDegradedLinkIsTrainedAgainBeforeItIsDisabled() {
        scene.see(file -> file.add(PortReading.of(scene.ref("leaf000:5"))
                .rate(LinkRate.parse("1xEDR"))
                .build()));
        assertThat(commands(scene))
                .map(Command::line)
                .containsExactly(
                        "ibportstate -G 0x0200000000100000 5 reset", "ibportstate -G 0x0200000000100000 5 disable");
    }

    @Test
    void aPortThatWasDisabledIsNoErrorAndCanBeEnabledAtThatEnd() {
        scene.dump(scene.fabric.without(List.of(scene.port("leaf000:5").link())))
                .see(file -> file.add(PortReading.of(scene.ref("leaf000:5"))
                                .status(PortStatus.DOWN)
                                .build())
                        .add(PortReading.of(scene.ref("spine000:1"))
                                .status(PortStatus.DISABLED)
                                .build()));
        assertThat(scene.faults()).containsExactly("warning missing-link leaf000:5 <-> spine000:1");
        assertThat(commands(scene))
                .map(Command::line)
                .containsExactly("ibportstate -G "
                        + Guids.format(scene.port("spine000").node().guid()) + " 1 enable");
    }

    private static List<Command> commands(Scene scene) {
        return scene.diagnosis().causes().getFirst().commands();
    }
}
