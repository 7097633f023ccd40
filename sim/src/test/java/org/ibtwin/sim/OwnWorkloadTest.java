package org.ibtwin.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Routes;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a user's program gets from {@link Simulation}, with no job around it. */
class OwnWorkloadTest {
    private static final int RANKS = 4;
    private static final Routes ONE_SWITCH = Rig.shortest(Fabrics.oneSwitch(RANKS, "4xEDR"));

    private record Posting(int ranks, List<List<Integer>> reductionGroups, Consumer<Rank> post) implements Workload {
        @Override
        public RankProgram start(Rank rank) {
            post.accept(rank);
            return RankProgram.DONE;
        }
    }

    static Stream<List<List<Integer>>> badGroups() {
        return Stream.of(
                List.of(List.of(0, 1), List.of()),
                List.of(List.of(0, 1), List.of(1, 2)),
                List.of(List.of(0, RANKS)),
                List.of(List.of(-1, 0)));
    }

    @ParameterizedTest
    @CsvSource({"PACKET, 1", "PACKET, 7", "FLOW, 1", "FLOW, 7"})
    void aMessageOnAnyLaneTakesAsLongAsOnTheFirst(SimulationEngine engine, int level) {
        SimulationResult first = run(engine, rank -> rank.send((rank.index() + 1) % RANKS, 1 << 20, 0));
        SimulationResult other = run(engine, rank -> rank.send((rank.index() + 1) % RANKS, 1 << 20, 0, level));

        assertThat(other.deliveredBytes()).isEqualTo(RANKS << 20);
        assertThat(other.completionPs()).isEqualTo(first.completionPs());
    }

    @Test
    void aRunHasTheNoticesOfItsSettings() {
        assertThat(run(SimulationEngine.FLOW, _ -> {}).notices())
                .map(Notice::code)
                .containsExactly("flow-engine");
    }

    @ParameterizedTest
    @EnumSource
    void aNegativeSumIsRefused(SimulationEngine engine) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> run(engine, rank -> rank.reduce(-1, 0)))
                .withMessage("rank 0 cannot reduce -1 bytes");
    }

    @Test
    void theFlowEngineRefusesToAddBuffersOfUnequalSize() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> run(SimulationEngine.FLOW, rank -> rank.reduce(rank.index() == 3 ? 9000 : 8, 0)))
                .withMessageContaining("rank 3 reduces 9000 bytes");
    }

    @ParameterizedTest
    @MethodSource("badGroups")
    void reductionGroupsMustBeApartAndOfTheWorkloadsRanks(List<List<Integer>> groups) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Rig.run(ONE_SWITCH, Rig.SETTINGS, new Posting(RANKS, groups, _ -> {})))
                .withMessageContaining("reduction group");
    }

    private static SimulationResult run(SimulationEngine engine, Consumer<Rank> post) {
        return Rig.run(ONE_SWITCH, Rig.SETTINGS.withEngine(engine), new Posting(RANKS, List.of(), post));
    }
}
