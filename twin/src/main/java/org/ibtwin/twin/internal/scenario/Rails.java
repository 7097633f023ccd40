package org.ibtwin.twin.internal.scenario;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.Failover;

/** Which port stands in for which. Those of one adapter pair up first, and a migration cannot leave its adapter. */
final class Rails {
    private final Map<Port, Port> partners = new HashMap<>();

    /** @param own a job's ports. Where they are most of a host's, its others are left out on purpose, and pair up last. */
    Rails(Fabric fabric, Failover failover, Set<Port> own) {
        if (failover.mode() == Failover.Mode.NONE) {
            return;
        }
        for (Host host : fabric.hosts()) {
            if (2 * host.linkedPorts().stream().filter(own::contains).count()
                    > host.linkedPorts().size()) {
                pairUp(host, failover, own::contains);
            }
            pairUp(host, failover, _ -> true);
        }
    }

    /** Leaves out each port that stands in for an earlier one, since a pair is one rank. */
    List<Port> firsts(List<Port> ports) {
        Set<Port> spoken = new HashSet<>();
        List<Port> firsts = new ArrayList<>();
        for (Port port : ports) {
            if (!spoken.contains(port)) {
                firsts.add(port);
                spoken.addAll(withPartner(port));
            }
        }
        return firsts;
    }

    List<Port> withPartner(Port port) {
        Port partner = partners.get(port);
        return partner == null ? List.of(port) : List.of(port, partner);
    }

    /** With an LMC, a second LID gives a single port a second way through the switches. */
    boolean hasSecondWay(Port port) {
        return partners.containsKey(port) || port.lmc() > 0;
    }

    private void pairUp(Host host, Failover failover, Predicate<Port> isWanted) {
        host.adapters().forEach(adapter -> pairUp(adapter.linkedPorts(), isWanted));
        if (failover.hasHeartbeat()) {
            pairUp(host.linkedPorts(), isWanted);
        }
    }

    private void pairUp(List<Port> all, Predicate<Port> isWanted) {
        List<Port> ports = all.stream()
                .filter(port -> isWanted.test(port) && !partners.containsKey(port))
                .toList();
        for (int i = 0; i + 1 < ports.size(); i += 2) {
            partners.put(ports.get(i), ports.get(i + 1));
            partners.put(ports.get(i + 1), ports.get(i));
        }
    }
}
