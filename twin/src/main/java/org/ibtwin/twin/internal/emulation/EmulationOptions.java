package org.ibtwin.twin.internal.emulation;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.ibtwin.fabric.Partition;
import org.ibtwin.sim.SimulationSettings;

/**
 * How to set up an {@link Emulation}.
 *
 * @param host the node or port on which tools run unless they name one
 * @param manager our subnet manager, or none to leave the fabric unconfigured
 */
public record EmulationOptions(Optional<String> host, Optional<Manager> manager, SimulationSettings settings) {
    /**
     * How to run our subnet manager.
     *
     * @param explanation takes the steps of its work, in words
     * @param progress takes roughly how much of the bring-up is done
     */
    public record Manager(
            Optional<String> host,
            int priority,
            Optional<List<Partition>> partitions,
            Optional<Consumer<String>> explanation,
            DoubleConsumer progress) {}
}
