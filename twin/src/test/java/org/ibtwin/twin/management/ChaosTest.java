package org.ibtwin.twin.management;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.manager.internal.MKey;
import org.ibtwin.manager.internal.ManagerOptions;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.Parts;
import org.ibtwin.sim.internal.MadFaults;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.testkit.Fabrics;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Managers on a subnet that loses, delays and duplicates MADs, while links flap, switches restart and managers die.
 * {@code -Dchaos.seeds=1000} runs more seeds, and {@code -Dchaos.seed=17} replays one, or is the first of them.
 */
class ChaosTest {
    private static final int QUICK_SEEDS = 40;
    private static final double STORM_SECONDS = 20;

    /** Time for a standby to miss its polls, and then for the audit to go round. */
    private static final double CALM_SECONDS = 30;

    private static final ManagerOptions BRISK = ManagerOptions.defaults()
            .withTimeout(Duration.ofMillis(20))
            .withSweepInterval(Duration.ofSeconds(1))
            .withPollInterval(Duration.ofMillis(500));

    static LongStream seeds() {
        long first = Long.getLong("chaos.seed", 0);
        int count = Integer.getInteger("chaos.seeds", System.getProperty("chaos.seed") == null ? QUICK_SEEDS : 1);
        return LongStream.range(first, first + count);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theSubnetSettlesOnceTheFaultsStop(long seed) {
        Storm storm = new Storm(seed);
        try {
            storm.rage();
            storm.assertSettled();
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError(storm.lab.log() + "\nreplay with -Dchaos.seed=" + seed, failure);
        }
    }

    @Test
    void aSeedReplaysExactly() {
        Storm first = new Storm(7);
        Storm second = new Storm(7);
        first.rage();
        second.rage();
        assertThat(second.lab.log()).isEqualTo(first.lab.log());
        assertThat(second.lab.tables()).isEqualTo(first.lab.tables());
    }

    private static final class Storm {
        final Lab lab;
        private final RandomGenerator random;
        private final Map<Port, ManagerOptions> seats = new LinkedHashMap<>();
        private @Nullable Link lostCable;

        Storm(long seed) {
            random = new SplittableRandom(seed);
            Fabric fabric = fabric(seed);
            lab = new Lab(random.nextBoolean() ? Subnet.withoutLids(fabric) : Subnet.unconfigured(fabric));
            ManagerOptions shared = BRISK.withLmc(pick(List.of(0, 0, 0, 2, 4)))
                    .withMKey(pick(List.of(MKey.NONE, new MKey(0xC0FFEE, 2, 0))));
            for (int count = 2 + random.nextInt(2); seats.size() < count; ) {
                seats.put(
                        pick(fabric.endPorts()),
                        shared.withPriority(random.nextInt(3)).withWindow(pick(List.of(1, 4, 64))));
            }
        }

        void rage() {
            long longestDelayPs = Lab.picoseconds(pick(List.of(0.001, 0.05, 3.0)));
            lab.plane.setFaults(MadFaults.random(
                    random.nextLong(),
                    random.nextDouble(0.15),
                    random.nextDouble(0.1),
                    random.nextDouble(0.1),
                    longestDelayPs));
            seats.forEach((port, options) -> {
                lab.start(port, options);
                pause();
            });
            while (lab.plane.nowPs() < Lab.picoseconds(STORM_SECONDS)) {
                strike();
                pause();
            }
            mend();
            lab.run(CALM_SECONDS);
        }

        void assertSettled() {
            Lab.Hosted master = lab.assertSettled();
            Comparator<Lab.Hosted> byRank = Comparator.<Lab.Hosted>comparingInt(
                            each -> -each.manager.options().priority())
                    .thenComparingLong(each -> lab.subnet.guid(each.port));
            assertThat(master.port).as("the master").isEqualTo(Collections.min(lab.managers, byRank).port);
            lab.managers.forEach(Lab.Hosted::forget);
            lab.run(5);
            assertThat(lab.managers)
                    .as("managers at rest")
                    .allMatch(each -> each.events.isEmpty() && each.sets().isEmpty());
        }

        /** Spreads evenly over five orders of magnitude, so that many faults strike the sweep that the last began. */
        private void pause() {
            lab.run(Math.pow(10, random.nextDouble(-4.3, 0.7)));
        }

        private void strike() {
            switch (random.nextInt(9)) {
                case 0, 1, 2 -> flap(pick(lab.fabric().links()));
                case 3 -> restart(pick(lab.fabric().nodes()));
                case 4, 5 -> kill();
                case 6 -> {
                    if (lostCable == null && !lab.switchLinks().isEmpty()) {
                        cutForGood(pick(lab.switchLinks()));
                    }
                }
                default -> revive(pick(List.copyOf(seats.keySet())));
            }
        }

        private void flap(Link link) {
            lab.note("cut " + link);
            lab.subnet.cut(link);
            later(() -> plugIn(link));
        }

        private void restart(Node node) {
            lab.note("power off " + node);
            List.copyOf(lab.managers).stream()
                    .filter(each -> each.port.node().equals(node))
                    .forEach(Lab.Hosted::kill);
            lab.subnet.fail(node);
            later(() -> lab.subnet.restore(node));
        }

        private void later(Runnable repair) {
            lab.plane.schedule(lab.plane.nowPs() + Lab.picoseconds(Math.pow(10, random.nextDouble(-5, 0.8))), repair);
        }

        /** Waits a little for a manager to be in the midst of its work. */
        private void kill() {
            for (int tries = 0;
                    tries < 1000 && lab.managers.stream().allMatch(each -> each.manager.isIdle());
                    tries++) {
                lab.run(0.0005);
            }
            List<Lab.Hosted> busy =
                    lab.managers.stream().filter(each -> !each.manager.isIdle()).toList();
            if (!busy.isEmpty()) {
                Lab.Hosted victim = pick(busy);
                lab.note("kill the manager at " + victim.port);
                victim.kill();
            }
        }

        private void revive(Port seat) {
            if (!lab.subnet.isFailed(seat.node()) && lab.managers.stream().noneMatch(each -> each.port.equals(seat))) {
                lab.start(seat, requireNonNull(seats.get(seat)));
            }
        }

        private void cutForGood(Link link) {
            if (new Parts(new SwitchGraph(lab.fabric().without(List.of(link)))).count() == 1) {
                lab.note("cut for good " + link);
                lostCable = link;
                lab.subnet.cut(link);
            }
        }

        private void plugIn(Link link) {
            if (!link.equals(lostCable)) {
                lab.subnet.restore(link);
            }
        }

        /** Dead managers stay dead, unless none is left. */
        private void mend() {
            lab.note("the faults stop");
            lab.plane.setFaults(MadFaults.none());
            lab.fabric().nodes().forEach(lab.subnet::restore);
            lab.fabric().links().forEach(this::plugIn);
            if (lab.managers.isEmpty()) {
                revive(pick(List.copyOf(seats.keySet())));
            }
        }

        private Fabric fabric(long seed) {
            return switch (random.nextInt(7)) {
                case 0 -> Fabrics.oneSwitch(4, "4xQDR");
                case 1 -> Fabrics.fatTree2(4, "4xEDR");
                case 2 -> Fabrics.fatTree3(4, "4xHDR");
                case 3 -> Fabrics.torus(1, "4xFDR", 5);
                case 4 -> Fabrics.torus(1, "4xNDR", 3, 3);
                case 5 -> Shapes.dualStar(4);
                default -> Fabrics.random(seed);
            };
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
