package org.ibtwin.routing.verify;

/**
 * Numbers of paths, each from an end port to a LID of another one.
 *
 * @param hostPairs from a host port to the base LID of a host port
 * @param furtherLidPaths from a host port to the other LIDs that an LMC gives a host port
 * @param otherPaths to or from a switch, an aggregation node or a router
 */
public record PathCounts(long hostPairs, long furtherLidPaths, long otherPaths) {
    static final PathCounts ZERO = new PathCounts(0, 0, 0);

    public long total() {
        return hostPairs + furtherLidPaths + otherPaths;
    }

    PathCounts plus(PathCounts other) {
        return new PathCounts(
                hostPairs + other.hostPairs, furtherLidPaths + other.furtherLidPaths, otherPaths + other.otherPaths);
    }
}
