package org.ibtwin.sim;

import java.util.List;
import org.ibtwin.fabric.Port;

/**
 * A credit loop that has closed.
 *
 * @param cycle output ports, each waiting for buffer space that packets queued for the next one hold
 */
public record Deadlock(List<Port> cycle, int virtualLane) {
    public Deadlock {
        cycle = List.copyOf(cycle);
    }
}
