package org.ibtwin.fabric;

import java.util.List;

/**
 * Something that is wrong with a fabric, and the witness for it. The texts may hold node descriptions, which any host
 * can set.
 *
 * @param code a stable word for programs, such as {@code credit-loop}
 * @param summary a few words that like findings share, and by which a view can group them
 * @param where a node, a port, or both ends of a cable, by name and port number
 * @param evidence what was seen
 * @param advice what to do
 * @param ports the ports concerned; along a path or a cycle, in the order of travel
 */
public record Finding(
        String code,
        Severity severity,
        String summary,
        String where,
        String evidence,
        String advice,
        List<Port> ports) {
    public Finding {
        ports = List.copyOf(ports);
    }
}
