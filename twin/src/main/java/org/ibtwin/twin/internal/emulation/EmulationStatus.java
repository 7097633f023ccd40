package org.ibtwin.twin.internal.emulation;

import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.Port;
import org.ibtwin.twin.JobResult;

/**
 * An emulation at one moment.
 *
 * @param host where tools run unless they name a place
 * @param partitions those that our manager has been told to set up
 * @param droppedDatagrams those on the socket that were malformed or another user's, or that a tool did not read
 */
public record EmulationStatus(
        long nowPs,
        Port host,
        List<Manager> managers,
        boolean isSettled,
        int links,
        int activeLinks,
        List<Link> pulledCables,
        List<Node> failedSwitches,
        List<Partition> partitions,
        Optional<JobState> job,
        int tools,
        long droppedDatagrams) {

    /** A subnet manager: {@code ibtwin} with its state, or another program, whose state only sminfo tells. */
    public record Manager(String program, Port port, Optional<String> state) {}

    /** The latest job. It has a result once it is over. */
    public record JobState(String description, boolean hasStarted, Optional<JobResult> result) {}
}
