package org.ibtwin.sim;

import java.util.SplittableRandom;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;

/** The lengths of all cables, which a dump does not give: drawn evenly from a range. */
public record CableLengths(double shortestMetres, double longestMetres, long seed) {
    private static final double MOST_METRES = 1e7;

    public CableLengths {
        if (!(0 <= shortestMetres && shortestMetres <= longestMetres && longestMetres <= MOST_METRES)) {
            throw new InputException("cable lengths lie between 0 and 10,000 km, with the shorter given first");
        }
    }

    /** Makes all cables equally long. */
    public static CableLengths of(double metres) {
        return new CableLengths(metres, metres, 0);
    }

    /** Returns a cable's length. It depends on where the cable is plugged, so pulling another does not change it. */
    public double metres(Link link) {
        long linkSeed = new SplittableRandom(seed).nextLong() + link.a().index();
        return shortestMetres + (longestMetres - shortestMetres) * new SplittableRandom(linkSeed).nextDouble();
    }
}
