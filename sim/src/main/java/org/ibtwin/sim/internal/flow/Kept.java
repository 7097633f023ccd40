package org.ibtwin.sim.internal.flow;

import java.util.ArrayList;
import java.util.List;

/** The stretches of a stream that a receiver has stored beyond a gap, as it does under adaptive routing. */
final class Kept {
    private record Stretch(double fromBytes, double toBytes) {}

    private final List<Stretch> stretches = new ArrayList<>();

    /** Returns where the first gap ends, which is at infinity if nothing is kept. */
    double startBytes() {
        return stretches.isEmpty() ? Double.POSITIVE_INFINITY : stretches.getFirst().fromBytes;
    }

    double endBytes() {
        return stretches.isEmpty() ? 0 : stretches.getLast().toBytes;
    }

    /** Adds a stretch behind all others. */
    void add(double fromBytes, double toBytes) {
        boolean joins = !stretches.isEmpty() && fromBytes == endBytes();
        double startBytes = joins ? stretches.removeLast().fromBytes : fromBytes;
        stretches.add(new Stretch(startBytes, toBytes));
    }

    /** Hears that the stream has arrived up to a place, and returns how far it is whole with what was kept. */
    double fillTo(double placeBytes) {
        return placeBytes >= startBytes() ? stretches.removeFirst().toBytes : placeBytes;
    }
}
