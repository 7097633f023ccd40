package org.ibtwin.sim.internal.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The order of the whole packets in a {@link LinkQueue}. A switch serves its inputs in turn, so a packet that waits
 * behind others of its input is passed by later ones. The mean wait stays the same, but the longest sets a collective's pace.
 */
final class Lineup {
    /** More than waits with usual buffers. Packets before so many keep their places, which bounds the work. */
    static final int MOST_SLOTS = 128;

    /** A packet that has come in by a link. */
    static final class Slot {
        private final Pipe input;
        private double placeBytes;

        Slot(Pipe input, double placeBytes) {
            this.input = input;
            this.placeBytes = placeBytes;
        }

        /** Returns where it ends in the queue's stream, unless it is passed. */
        double placeBytes() {
            return placeBytes;
        }

        private void swapPlaces(Slot other) {
            double own = placeBytes;
            placeBytes = other.placeBytes;
            other.placeBytes = own;
        }
    }

    /** The first is being sent, or is too far ahead to be passed. */
    private final List<Slot> slots = new ArrayList<>();

    /** Forgets the packets that have left. */
    void passTo(double leftBytes) {
        while (!slots.isEmpty() && slots.getFirst().placeBytes <= leftBytes) {
            slots.removeFirst();
        }
    }

    long countBesides(Set<Pipe> inputs) {
        return slots.stream().filter(slot -> !inputs.contains(slot.input)).count();
    }

    /** Adds a packet, with which the stream grows to a place. */
    Slot add(Pipe input, double endBytes) {
        Slot added = new Slot(input, endBytes);
        int turn = nextTurnOf(input);
        for (int passed = slots.size() - 1; passed >= turn; passed--) {
            added.swapPlaces(slots.get(passed));
        }
        slots.add(turn, added);
        if (slots.size() > MOST_SLOTS) {
            slots.removeFirst();
        }
        return added;
    }

    /** Each other input has one turn after this one's last packet, or after the one that is being sent. */
    private int nextTurnOf(Pipe input) {
        int last = slots.size() - 1;
        while (last > 0 && !slots.get(last).input.equals(input)) {
            last--;
        }
        int turn = last + 1;
        while (turn < slots.size() && isFirstOfItsInput(turn, last + 1)) {
            turn++;
        }
        return turn;
    }

    private boolean isFirstOfItsInput(int index, int from) {
        for (int earlier = from; earlier < index; earlier++) {
            if (slots.get(earlier).input.equals(slots.get(index).input)) {
                return false;
            }
        }
        return true;
    }
}
