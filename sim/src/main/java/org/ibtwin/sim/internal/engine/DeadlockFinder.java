package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.Deadlock;

/**
 * Explains a network with nothing on any wire but packets still queued.
 *
 * <p>Each waiting port then lacks credit, because packets that it sent sit in the next switch, waiting for a port that
 * lacks credit too. Following those waits must come full circle.
 */
final class DeadlockFinder {
    private record Wait(Port port, int lane) {}

    private DeadlockFinder() {}

    static Optional<Deadlock> find(Network network) {
        return network.ports()
                .filter(port -> port.waitingLanes() != 0)
                .findFirst()
                .map(port -> follow(network, new Wait(port.port, Integer.numberOfTrailingZeros(port.waitingLanes()))));
    }

    private static Deadlock follow(Network network, Wait start) {
        Set<Wait> seen = new LinkedHashSet<>();
        Wait wait = start;
        while (seen.add(wait)) {
            wait = cause(network, wait);
        }
        List<Wait> trail = new ArrayList<>(seen);
        List<Wait> cycle = trail.subList(trail.indexOf(wait), trail.size());
        return new Deadlock(cycle.stream().map(Wait::port).toList(), wait.lane());
    }

    private static Wait cause(Network network, Wait wait) {
        Port input = wait.port().peer();
        for (Port port : input.node().linkedPorts()) {
            if (network.port(port) instanceof SwitchPort output) {
                OptionalInt lane = output.laneHolding(input, wait.lane());
                if (lane.isPresent()) {
                    return new Wait(port, lane.getAsInt());
                }
            }
        }
        throw new IllegalStateException(wait.port() + " waits for credit that nothing holds");
    }
}
