package org.ibtwin.twin.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.Link;
import org.ibtwin.twin.JobResult;

/** What a job sent over each link of the intact fabric, which tells what a failure can do to it. */
final class JobTraffic {
    private final Map<Link, Long> bytesByLink = new HashMap<>();

    JobTraffic(JobResult run) {
        run.simulation().ports().forEach(port -> bytesByLink.merge(port.port().link(), port.sentBytes(), Long::sum));
    }

    long bytesOver(Link link) {
        return bytesByLink.getOrDefault(link, 0L);
    }

    long bytesOver(Failure failure) {
        return failure.links().stream().mapToLong(this::bytesOver).sum();
    }

    /** Tells whether a failure takes the cable of a rank that uses it. */
    boolean unplugsARank(Failure failure) {
        return failure.links().stream().anyMatch(link -> !link.joinsSwitches() && bytesOver(link) > 0);
    }

    /** A run needs a cable for each rank, so one that leaves its own idle keeps it. */
    static List<Link> betweenSwitches(Failure failure) {
        return failure.links().stream().filter(Link::joinsSwitches).toList();
    }
}
