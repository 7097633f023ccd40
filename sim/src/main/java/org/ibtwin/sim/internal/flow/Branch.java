package org.ibtwin.sim.internal.flow;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The way of those packets that take the same turns at the switches with a choice.
 *
 * @param path from end to end, as if all packets took it
 * @param share what it gets while those switches find all their ports equally free
 */
record Branch(Path path, double share, List<Turn> turns) {
    /**
     * The choice of some of the ports that a switch is offered.
     *
     * @param hop by which the packets leave the switch
     * @param undecided the path before this choice
     */
    record Turn(int hop, List<Pipe> taken, List<Pipe> offered, Path undecided) {
        /** Returns what it gets of the traffic that reaches the switch, while all ports are equally free. */
        double share() {
            return (double) taken.size() / offered.size();
        }

        private boolean offersFasterThan(Pipe port) {
            for (Pipe other : offered) {
                if (other.resource.capacity > port.resource.capacity) {
                    return true;
                }
            }
            return false;
        }
    }

    /** Tells whether it takes a port that the switch could avoid. */
    boolean chooses(Pipe port) {
        return turnTo(port) != null;
    }

    /** Tells whether it takes a port where the switch is offered a faster one. */
    boolean isSlowAt(Pipe port) {
        Turn turn = turnTo(port);
        return turn != null && turn.offersFasterThan(port);
    }

    /** Returns the stretch from the last turn that could have avoided a leg up to that leg, or null if none could. */
    @Nullable
    Approach approachTo(Path.Leg last) {
        for (int turn = turns.size() - 1; turn >= 0; turn--) {
            Path.Leg before = turns.get(turn).undecided.legOn(last.pipe().resource);
            if (before != null && last.share() > before.share() * Resource.SLACK) {
                return new Approach(this, turn, last);
            }
        }
        return null;
    }

    private @Nullable Turn turnTo(Pipe port) {
        for (Turn turn : turns) {
            if (turn.taken.contains(port)) {
                return turn;
            }
        }
        return null;
    }
}
