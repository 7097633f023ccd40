package org.ibtwin.twin.internal;

import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Port;

/** The hosts that a user names for a job. */
public final class JobHosts {
    private JobHosts() {}

    /** Takes a host list, or a bare number for that many hosts from the first on. */
    public static List<Port> ports(Fabric fabric, String hostList) {
        return hostList.matches("\\d{1,9}")
                ? firstHosts(fabric, Integer.parseInt(hostList))
                : NodeLookup.of(fabric).hostPorts(hostList);
    }

    private static List<Port> firstHosts(Fabric fabric, int count) {
        List<List<Port>> cabled = fabric.hosts().stream()
                .map(Host::linkedPorts)
                .filter(ports -> !ports.isEmpty())
                .toList();
        if (count == 0) {
            throw new InputException("cannot take 0 hosts: a job needs at least one");
        }
        if (count > cabled.size()) {
            throw new InputException(
                    "cannot take " + count + " hosts: the fabric has only " + cabled.size() + " hosts with a cable");
        }
        return cabled.stream().limit(count).flatMap(List::stream).toList();
    }
}
