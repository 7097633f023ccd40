package org.ibtwin.twin.internal.job;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;

/**
 * The hosts from which a job gets a number.
 *
 * @param name what an error calls them
 * @param absentNames those of its list that the fabric lacks. A scheduler also lists hosts that are switched off.
 */
record HostPool(Fabric fabric, String name, List<Port> ports, List<String> absentNames) {
    private static final String WHOLE = "the fabric";
    private static final int NAMES_SHOWN = 3;

    static HostPool of(Fabric fabric) {
        return new HostPool(fabric, WHOLE, fabric.hostPorts(), List.of());
    }

    /** A list that fits no host is refused. */
    static HostPool of(Fabric fabric, String hostList) {
        NodeLookup lookup = NodeLookup.of(fabric);
        List<String> known = new ArrayList<>();
        List<String> absent = new ArrayList<>();
        for (String name : HostList.expand(hostList)) {
            (isKnown(lookup, name) ? known : absent).add(name);
        }
        List<Port> ports = lookup.hostPorts(known.isEmpty() ? hostList : String.join(",", known));
        return new HostPool(fabric, "the list", ports, absent);
    }

    /** Keeps the hosts that have a member among their ports, and all ports of those. */
    HostPool within(Partition partition, Predicate<Port> isMember) {
        List<Port> ofMembers = JobHosts.byHost(fabric, ports).stream()
                .filter(host -> host.stream().anyMatch(isMember))
                .flatMap(List::stream)
                .toList();
        String narrowed = "the partition " + partition;
        return new HostPool(
                fabric, name.equals(WHOLE) ? narrowed : name + ", in " + narrowed + ",", ofMembers, absentNames);
    }

    /** Returns the ports of each host that has none taken, and refuses a pool with fewer such hosts than are needed. */
    List<List<Port>> freeHosts(Set<Port> taken, int needed) {
        List<List<Port>> hosts = JobHosts.byHost(fabric, ports);
        List<List<Port>> free =
                hosts.stream().filter(host -> Collections.disjoint(taken, host)).toList();
        if (free.size() >= needed) {
            return free;
        }
        boolean isShared = free.size() < hosts.size();
        if (free.isEmpty() && isShared && name.equals(WHOLE)) {
            throw new InputException("other jobs have all the hosts; give each job a number or a list of hosts");
        }
        throw new InputException("cannot take " + Listing.count(needed, "host") + ": " + name + " has only "
                + Listing.count(free.size(), "host") + (isShared ? " left free" : " with a cable")
                + absence().map(absent -> "; " + absent.message()).orElse("")
                + (isShared && !name.equals(WHOLE) ? "; jobs pick in turn, so put those with few choices first" : ""));
    }

    /** Tells of the names that are passed over, since they may be mistyped. */
    Optional<Notice> absence() {
        if (absentNames.isEmpty()) {
            return Optional.empty();
        }
        String text = "the fabric lacks " + Listing.count(absentNames.size(), "name") + " of the list: "
                + Listing.of(absentNames, NAMES_SHOWN);
        return Optional.of(new Notice("hosts-absent", text).withItems(absentNames));
    }

    /** A name may end in a port. */
    private static boolean isKnown(NodeLookup lookup, String name) {
        return !lookup.nodes(name).isEmpty()
                || !lookup.nodes(name.replaceFirst(":[^:]*$", "")).isEmpty();
    }
}
