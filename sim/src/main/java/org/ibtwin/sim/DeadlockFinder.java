package org.ibtwin.sim;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibtwin.fabric.Port;

/**
 * Explains a run that has no event left but packets still queued.
 *
 * <p>Each waiting port then lacks credit, because packets that it sent sit in the next switch, waiting for a port that
 * lacks credit too. Following those waits must come full circle.
 */
final class DeadlockFinder {
    private DeadlockFinder() {}

    static Optional<Deadlock> find(Network network) {
        return network.ports()
                .filter(port -> port.waitingLanes() != 0)
                .findFirst()
                .map(port -> follow(network, port.port, Integer.numberOfTrailingZeros(port.waitingLanes())));
    }

    private static Deadlock follow(Network network, Port start, int lane) {
        Set<Port> seen = new LinkedHashSet<>();
        Port port = start;
        while (seen.add(port)) {
            port = waitedFor(network, port, lane);
        }
        List<Port> trail = new ArrayList<>(seen);
        return new Deadlock(trail.subList(trail.indexOf(port), trail.size()), lane);
    }

    private static Port waitedFor(Network network, Port stalled, int lane) {
        Port input = stalled.peer();
        return input.node().linkedPorts().stream()
                .filter(port -> network.port(port) instanceof SwitchPort output && output.holdsPacketFrom(input, lane))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(stalled + " waits for credit that nothing holds"));
    }
}
