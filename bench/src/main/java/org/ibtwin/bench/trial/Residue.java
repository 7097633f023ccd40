package org.ibtwin.bench.trial;

import static org.ibtwin.fabric.PortCounter.LINK_DOWNED;
import static org.ibtwin.fabric.PortCounter.LINK_ERROR_RECOVERIES;
import static org.ibtwin.fabric.PortCounter.RCV_DATA_WORDS;
import static org.ibtwin.fabric.PortCounter.RCV_ERRORS;
import static org.ibtwin.fabric.PortCounter.RCV_PACKETS;
import static org.ibtwin.fabric.PortCounter.RCV_SWITCH_RELAY_ERRORS;
import static org.ibtwin.fabric.PortCounter.SYMBOL_ERRORS;
import static org.ibtwin.fabric.PortCounter.VL15_DROPPED;
import static org.ibtwin.fabric.PortCounter.XMIT_DATA_WORDS;
import static org.ibtwin.fabric.PortCounter.XMIT_DISCARDS;
import static org.ibtwin.fabric.PortCounter.XMIT_PACKETS;
import static org.ibtwin.fabric.PortCounter.XMIT_WAIT_TICKS;

import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Port;

/**
 * What months without a clearing leave in counters. The medians are near those of a real NDR cluster, where the switches
 * had counted about 20 drops, 65 discards and 600 relay errors on each host's link, and the adapters no drop at all.
 */
final class Residue {
    private final Registers registers;
    private final Dice dice;

    Residue(Registers registers, Dice dice) {
        this.registers = registers;
        this.dice = dice;
    }

    void leaveIn(Fabric fabric) {
        fabric.hosts().forEach(this::leaveReboots);
        fabric.links().stream().filter(Link::isCable).forEach(this::leaveUse);
    }

    /** Leaves the errors of a cable that was bad, and has been replaced since. */
    void leaveMendedCable(Link link) {
        Port end = dice.oneOf(List.of(link.a(), link.b()));
        double errors = dice.magnitude(1e3, 1e6);
        registers.add(end, SYMBOL_ERRORS, errors);
        registers.add(end, RCV_ERRORS, errors * dice.magnitude(1e-3, 1));
        registers.add(end, LINK_ERROR_RECOVERIES, dice.between(0, 20));
        leaveDrops(link, dice.between(1, 40));
    }

    /** Adds the burst of errors that one training in three leaves at a port. */
    void leaveTraining(Port port) {
        if (dice.chance(1 / 3.0)) {
            registers.add(port, SYMBOL_ERRORS, dice.magnitude(1, 300));
        }
    }

    private void leaveReboots(Host host) {
        double drops = dice.around(20, 0.7);
        for (Port port : host.linkedPorts()) {
            registers.add(port.peer(), LINK_DOWNED, drops + dice.between(0, 3));
            registers.add(port.peer(), XMIT_DISCARDS, dice.around(65, 1.5));
            registers.add(port.peer(), RCV_SWITCH_RELAY_ERRORS, dice.around(600, 1.3));
            leaveTraining(port.peer());
        }
    }

    private void leaveUse(Link link) {
        for (Port end : List.of(link.a(), link.b())) {
            double words = dice.around(5e13, 1);
            registers.add(end, XMIT_DATA_WORDS, words);
            registers.add(end, XMIT_PACKETS, words / 1000);
            registers.add(end.peer(), RCV_DATA_WORDS, words);
            registers.add(end.peer(), RCV_PACKETS, words / 1000);
            registers.add(end, XMIT_WAIT_TICKS, dice.around(2e9, 2));
            if (dice.chance(0.02)) {
                registers.add(end, VL15_DROPPED, dice.between(1, 20));
            }
        }
        if (dice.chance(0.03)) {
            leaveDrops(link, dice.between(1, 5));
            leaveTraining(link.a());
            leaveTraining(link.b());
        }
    }

    private void leaveDrops(Link link, int drops) {
        registers.add(link.a(), LINK_DOWNED, drops);
        registers.add(link.b(), LINK_DOWNED, drops);
    }
}
