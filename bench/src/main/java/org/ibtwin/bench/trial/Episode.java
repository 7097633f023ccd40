package org.ibtwin.bench.trial;

import static org.ibtwin.fabric.PortCounter.XMIT_DISCARDS;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.engine.JobSetup;
import org.ibtwin.twin.internal.scenario.Management;
import org.ibtwin.twin.internal.scenario.Testbed;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.PortState;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.workload.Workload;
import org.ibtwin.workload.Workloads;

/** A quarter of an hour in the life of a fabric, with jobs, reboots and perhaps faults, and what an admin saved of it. */
final class Episode {
    /** What the admin has beside two dumps of the cabling, one old and one fresh. */
    enum Records {
        ONE_READING("one reading"),
        TWO_READINGS("two readings without times"),
        FOUR_READINGS("four readings with times");

        private final String label;

        Records(String label) {
            this.label = label;
        }

        @Override
        public String toString() {
            return label;
        }
    }

    private static final int INTERVALS = 3;
    private static final int INTERVAL_SECONDS = 300;
    private static final long SECOND_PS = 1_000_000_000_000L;
    private static final long INTERVAL_PS = INTERVAL_SECONDS * SECOND_PS;
    private static final long SAMPLE_PS = 40_000_000;
    private static final int RANKS = 16;
    private static final long MESSAGE_BYTES = 1 << 20;
    private static final Instant START = Instant.parse("2026-01-05T02:00:00Z");

    final List<Culprit> culprits = new ArrayList<>();

    /** What the tools printed, one text for each file. */
    final List<String> outputs = new ArrayList<>();

    private final Testbed testbed;
    private final Fabric fabric;
    private final Dice dice;
    private final Registers registers;
    private final Residue residue;

    private Episode(Testbed testbed, Dice dice) {
        this.testbed = testbed;
        this.fabric = testbed.subnet().fabric();
        this.dice = dice;
        this.registers = new Registers(fabric);
        this.residue = new Residue(registers, dice);
    }

    static Episode live(Routes routes, Records records, int faults, Dice dice) throws IOException {
        SimulationSettings settings =
                SimulationSettings.defaults().withSeed(dice.seed()).withThreads(1);
        try (Testbed testbed =
                new Testbed(routes, 1, settings, Management.defaults().withoutManagers())) {
            Episode episode = new Episode(testbed, dice);
            episode.prepare(records, faults, new Saboteur(testbed, settings, dice));
            episode.run(records);
            return episode;
        }
    }

    /** One reading cannot tell a cable that was replaced from one that still needs to be, so it meets none. */
    private void prepare(Records records, int faults, Saboteur saboteur) {
        residue.leaveIn(fabric);
        if (records != Records.ONE_READING) {
            dice.some(fabric.links().stream().filter(Link::isCable).toList(), dice.between(0, 3))
                    .forEach(residue::leaveMendedCable);
        }
        for (int fault = 0; fault < faults; fault++) {
            culprits.add(saboteur.hide(dice.between(1, 2 * INTERVAL_SECONDS) * SECOND_PS, INTERVALS * INTERVAL_PS));
        }
    }

    private void run(Records records) throws IOException {
        for (int interval = 0; interval <= INTERVALS; interval++) {
            long startPs = interval * INTERVAL_PS;
            testbed.runUntil(startPs);
            registers.follow(testbed, 1);
            if (interval == INTERVALS
                    || records == Records.FOUR_READINGS
                    || (interval == 0 && records == Records.TWO_READINGS)) {
                String date = records == Records.FOUR_READINGS
                        ? START.plusSeconds((long) interval * INTERVAL_SECONDS) + "\n"
                        : "";
                outputs.add(date + new Printer(testbed.subnet()).ibqueryerrors(registers));
            }
            if (interval < INTERVALS) {
                testbed.runUntil(startPs + INTERVAL_PS / 3);
                dice.some(fabric.hosts(), dice.between(0, 3)).forEach(this::reboot);
                testbed.runUntil(startPs + INTERVAL_PS / 2);
                sampleTraffic();
            }
        }
        outputs.add(new Printer(testbed.subnet()).ibnetdiscover());
    }

    /** Firmware, boot loader and driver each reset the port. */
    private void reboot(Host host) {
        for (int reset = dice.between(1, 4); reset > 0; reset--) {
            host.adapters().forEach(testbed.subnet()::fail);
            host.adapters().forEach(testbed.subnet()::restore);
        }
        registers.follow(testbed, 1);
        for (Port port : host.linkedPorts()) {
            registers.clear(port);
            residue.leaveTraining(port.peer());
            registers.add(port.peer(), XMIT_DISCARDS, dice.between(0, 50));
        }
    }

    private void sampleTraffic() {
        fabric.ports().stream()
                .filter(port -> port.isLinked() && testbed.subnet().state(port) == PortState.INIT)
                .forEach(this::activate);
        registers.follow(testbed, 1);
        List<Port> ranks = new ArrayList<>(culprits.stream()
                .filter(culprit -> culprit.kind() == Culprit.Kind.SLOW_HOST)
                .map(Culprit::place)
                .toList());
        dice.some(fabric.hostPorts(), 2 * RANKS).stream()
                .filter(port -> !ranks.contains(port))
                .forEach(ranks::add);
        int half = ranks.size() / 2;
        start(dice.some(ranks.subList(0, half), half));
        start(ranks.subList(half, ranks.size()));
        testbed.runUntil(testbed.nowPs() + SAMPLE_PS);
        registers.follow(testbed, dice.magnitude(0.2, 1) * INTERVAL_PS / SAMPLE_PS);
    }

    private void start(List<Port> ranks) {
        int count = ranks.size();
        Workload workload = switch (dice.between(0, 3)) {
            case 0 -> Workloads.permutation(count, MESSAGE_BYTES, dice.seed());
            case 1 -> Workloads.allToAll(count, MESSAGE_BYTES);
            case 2 -> Workloads.incast(count, MESSAGE_BYTES / 4);
            default -> Workloads.ringAllReduce(count, MESSAGE_BYTES);
        };
        testbed.start(JobSetup.of(ranks, workload));
    }

    /** Does what a subnet manager would for a link that is back, at a fraction of the cost of its sweep. */
    private void activate(Port port) {
        for (PortState state : List.of(PortState.ARMED, PortState.ACTIVE)) {
            Struct info = testbed.subnet()
                    .read(port, PortInfo.ID, port.number())
                    .set(PortInfo.LID, port.lid())
                    .set(PortInfo.STATE, state.code())
                    .set(PortInfo.PHYSICAL_STATE, 0);
            testbed.subnet().write(port, PortInfo.ID, port.number(), info);
        }
    }
}
