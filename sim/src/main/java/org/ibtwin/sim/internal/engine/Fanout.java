package org.ibtwin.sim.internal.engine;

import java.util.List;

/** The copies of one packet within a switch. If it keeps its place in the input buffer, it does until the last has gone. */
final class Fanout extends Cargo {
    private final Cargo cargo;
    private final boolean holdsBuffer;
    private int copiesLeft;

    private Fanout(Cargo cargo, int copies, boolean holdsBuffer) {
        this.holdsBuffer = holdsBuffer;
        this.cargo = cargo;
        this.copiesLeft = copies;
    }

    /** Replaces a packet by a copy for each output. Returns false, and leaves it alone, if there is none. */
    static boolean copy(long nowPs, int packet, SwitchPort input, List<SwitchPort> outputs) {
        if (outputs.isEmpty()) {
            return false;
        }
        new Fanout(input.packets.cargo(packet), outputs.size(), true).offer(nowPs, packet, input, outputs);
        input.packets.free(packet);
        return true;
    }

    /** As {@link #copy}, where the switch has memory of its own for the copies, and so frees the input buffer now. */
    static void resend(long nowPs, int packet, SwitchPort input, List<SwitchPort> outputs) {
        new Fanout(input.packets.cargo(packet), outputs.size(), false).offer(nowPs, packet, input, outputs);
        input.drop(nowPs, packet);
    }

    /** Makes a copy an ordinary packet again, and returns whether that frees a place in the input buffer. */
    static boolean leave(Packets packets, int copy) {
        Fanout fanout = (Fanout) packets.cargo(copy);
        packets.setCargo(copy, fanout.cargo);
        packets.clear(copy, Packets.COPY);
        return --fanout.copiesLeft == 0 && fanout.holdsBuffer;
    }

    @Override
    boolean arrive(long nowPs, int packet, AdapterPort port) {
        return cargo.arrive(nowPs, packet, port);
    }

    @Override
    Sighting.Contents contents(Packets packets, int packet) {
        return cargo.contents(packets, packet);
    }

    private void offer(long nowPs, int packet, SwitchPort input, List<SwitchPort> outputs) {
        input.packets.set(packet, Packets.COPY);
        for (SwitchPort output : outputs) {
            output.offer(nowPs, input.packets.copy(packet, this), input);
        }
    }
}
