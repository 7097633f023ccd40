package org.ibtwin.formats.internal.observed;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PathReading;
import org.ibtwin.fabric.internal.observed.PortRef;

/**
 * Reads the pairs that ran out of retries in NCCL's log. It names a peer by address, which the lines of {@code
 * NCCL_DEBUG=INFO} may turn into a host.
 */
final class NcclLogParser implements ToolParser {
    static final String RETRIES_EXCEEDED = "retries exceeded";

    private static final Pattern ORIGIN = Pattern.compile("(?<![\\w.-])([\\w.-]++):\\d++:\\d++ \\[-?\\d++\\]");
    private static final Pattern OWN_ADDRESS = Pattern.compile("(?:OOB|Bootstrap ?: Using) [^:\\s]++:([^<\\s]++)<");
    private static final Pattern PEER = Pattern.compile("(?:Got completion from peer|Peer:) ([^<\\s]++)<");
    private static final Pattern STATUS_12 =
            Pattern.compile("Got completion .*with (?:error |status=)12\\b|status=IBV_WC_RETRY_EXC_ERR");
    private static final Pattern DEVICE = Pattern.compile(" hca[ =](\\w++)");
    private static final Pattern LOCAL_GID = Pattern.compile("localGid[ :]?(fe80:[\\p{XDigit}:]++)");
    private static final Pattern REMOTE_GID = Pattern.compile("remoteGids?[ :]?(fe80:[\\p{XDigit}:]++)");

    private record Failure(Readings readings, NodeRef from, NodeRef to) {}

    private final Session session;
    private final Map<String, String> hostsByAddress = new HashMap<>();
    private final Set<Failure> failures = new LinkedHashSet<>();

    private boolean isMet;

    NcclLogParser(Session session) {
        this.session = session;
    }

    @Override
    public boolean read(String line) {
        if (!line.contains("NCCL INFO") && !line.contains("NCCL WARN") && !line.contains("Got completion")) {
            return false;
        }
        isMet = true;
        String host = find(ORIGIN, line).orElse(session.host);
        find(OWN_ADDRESS, line).filter(_ -> !host.isEmpty()).ifPresent(address -> hostsByAddress.put(address, host));
        if (STATUS_12.matcher(line).find()) {
            NodeRef from = NodeRef.UNKNOWN
                    .withHost(host)
                    .withDevice(find(DEVICE, line).orElse(""))
                    .withPortGuid(find(LOCAL_GID, line).map(Values::guidOfGid).orElse(0L));
            NodeRef to = NodeRef.UNKNOWN
                    .withHost(find(PEER, line).orElse(""))
                    .withPortGuid(find(REMOTE_GID, line).map(Values::guidOfGid).orElse(0L));
            failures.add(new Failure(session.readings("NCCL"), from, to));
            if (line.contains("Gid ::ffff:")) {
                session.note("ethernet-port", "these transfers went over Ethernet (RoCE), not over InfiniBand");
            }
        }
        return true;
    }

    @Override
    public boolean isLog() {
        return true;
    }

    /** Tells whether the file has any line of NCCL's, so that it is a log even if nothing failed. */
    boolean isMet() {
        return isMet;
    }

    /** Waits for the end of the file, since the hosts' logs come in any order. */
    void finish() {
        if (isMet && failures.isEmpty() && session.isEmpty()) {
            session.input
                    .notices()
                    .add("no-failed-transfer", session.input.name(), "no transfer in this log ran out of retries");
        }
        for (Failure failure : failures) {
            NodeRef to = failure.to();
            List<PortRef> ends = Stream.of(
                            failure.from(), to.withHost(hostsByAddress.getOrDefault(to.host(), to.host())))
                    .filter(end -> !end.equals(NodeRef.UNKNOWN))
                    .map(end -> end.port(PortRef.UNNUMBERED))
                    .toList();
            failure.readings().add(PathReading.failed(ends, "NCCL", RETRIES_EXCEEDED));
        }
    }

    private static Optional<String> find(Pattern pattern, String line) {
        return pattern.matcher(line).results().findFirst().map(match -> match.group(1));
    }
}
