package org.ibtwin.health.internal.history;

import java.time.Instant;
import java.util.OptionalInt;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.Port;

/**
 * An administrator's word that a finding is known, and is to raise no alarm for a while.
 *
 * @param nodeGuid that of the node concerned, or 0 for anywhere
 * @param port one of its ports, which stands for both ends of the cable; or nothing for the whole node
 */
public record Acknowledgement(String code, long nodeGuid, OptionalInt port, Instant until, String note) {
    public boolean covers(Finding finding) {
        return finding.code().equals(code)
                && (nodeGuid == 0 || finding.ports().stream().anyMatch(this::isOnCableOf));
    }

    private boolean isOnCableOf(Port end) {
        return isAt(end) || (end.isLinked() && isAt(end.peer()));
    }

    private boolean isAt(Port end) {
        return end.node().guid() == nodeGuid && port.orElse(end.number()) == end.number();
    }
}
