package org.ibtwin.sim.internal.flow;

/**
 * A switch's turns among the inputs that wait for the link to one host. A {@link Spray} comes by many of them, so one that
 * has backed up there leaves little to a host of the same switch.
 */
final class Turns {
    /** Those of the {@link NeighbourClaim}s on the link. */
    final Reviews neighbours = new Reviews();

    private int sprays;
    private int inputs;

    /** Returns a neighbour's rate as a share of a spray's. Where that would be above 1, they share equally. */
    double neighbourShare() {
        return sprays == 0 ? 1 : Math.min(1, (double) sprays / inputs);
    }

    /** Takes on a spray that has backed up on so many inputs. Others mostly come by the same. */
    void addSpray(int itsInputs) {
        inputs = sprays++ == 0 ? itsInputs : Math.max(inputs, itsInputs);
        neighbours.request();
    }

    void removeSpray() {
        sprays--;
        neighbours.request();
    }
}
