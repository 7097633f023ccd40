package org.ibtwin.twin.internal.job;

import static org.ibtwin.fabric.internal.Listing.count;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Membership;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;

/**
 * The hosts from which a job gets a number.
 *
 * @param bounds what narrows the fabric down to them, as an error calls it
 * @param absentNames those of its list that the fabric lacks. A scheduler also lists hosts that are switched off.
 */
record HostPool(List<Candidate> candidates, List<String> bounds, List<String> absentNames) {
    private static final int NAMES_SHOWN = 3;

    /** A host, with those of its ports that the job would use. */
    record Candidate(Host host, List<Port> ports, boolean isLimitedMember) {}

    /** Why a host is taken only if others are too few, from the mildest reason on. */
    private enum Drawback {
        NONE,
        /** It would set the pace of the job. */
        FEWER_PORTS,
        /** It is likely to be a service node. */
        HALF_THE_PORTS,
        /** It is likely to be a part of some host, and no host. */
        NAMELESS,
        /** It cannot talk to its like. */
        LIMITED_MEMBER
    }

    private record Tier(Drawback drawback, int missingPorts) implements Comparable<Tier> {
        @Override
        public int compareTo(Tier other) {
            return drawback != other.drawback
                    ? drawback.compareTo(other.drawback)
                    : Integer.compare(missingPorts, other.missingPorts);
        }
    }

    static HostPool of(Fabric fabric) {
        return new HostPool(candidates(fabric, fabric.hostPorts()), List.of(), List.of());
    }

    /** A list that fits no host is refused. */
    static HostPool of(Fabric fabric, String hostList) {
        NodeLookup lookup = NodeLookup.of(fabric);
        List<String> known = new ArrayList<>();
        List<String> absent = new ArrayList<>();
        for (String name : HostList.expand(hostList)) {
            (isKnown(lookup, name) ? known : absent).add(name);
        }
        requireAdapters(known, absent);
        List<Port> ports = lookup.hostPorts(known.isEmpty() ? hostList : String.join(",", known));
        return new HostPool(candidates(fabric, ports), List.of("the list"), absent);
    }

    HostPool within(Partition partition, PartitionTables tables) {
        List<Candidate> members = new ArrayList<>();
        for (Candidate candidate : candidates) {
            List<Port> ports = candidate.ports.stream()
                    .filter(port -> tables.membership(port, partition) != Membership.NONE)
                    .toList();
            boolean isLimited = ports.stream().anyMatch(port -> tables.membership(port, partition) != Membership.FULL);
            if (!ports.isEmpty()) {
                members.add(new Candidate(candidate.host, ports, isLimited));
            }
        }
        List<String> narrower = new ArrayList<>(bounds);
        narrower.add("the partition " + partition);
        return new HostPool(members, narrower, absentNames);
    }

    /** Returns the hosts with no port taken, in tiers with the best first. Refuses a pool that has too few. */
    List<List<Candidate>> freeTiers(Set<Port> taken, int needed) {
        List<Candidate> free = candidates.stream()
                .filter(candidate -> Collections.disjoint(taken, candidate.host.linkedPorts()))
                .toList();
        if (free.size() < needed) {
            throw tooFew(needed, free.size());
        }
        int usualPorts = medianPorts(medianPorts(0) / 2); // Service nodes must not make damaged hosts look usual.
        long named = candidates.stream().filter(each -> each.host.isNamed()).count();
        Map<Tier, List<Candidate>> tiers = new TreeMap<>();
        for (Candidate each : free) {
            Tier tier = new Tier(
                    drawback(each, usualPorts, 2 * named > candidates.size()),
                    Math.max(0, usualPorts - each.ports.size()));
            tiers.computeIfAbsent(tier, _ -> new ArrayList<>()).add(each);
        }
        return List.copyOf(tiers.values());
    }

    /** Tells of the names that are passed over, since they may be mistyped. */
    Optional<Notice> absence() {
        if (absentNames.isEmpty()) {
            return Optional.empty();
        }
        String text = "the fabric lacks " + count(absentNames.size(), "name") + " of the list: "
                + Listing.of(absentNames, NAMES_SHOWN);
        return Optional.of(new Notice("hosts-absent", text).withItems(absentNames));
    }

    private int medianPorts(int above) {
        int[] sizes = candidates.stream()
                .mapToInt(each -> each.ports.size())
                .filter(size -> size > above)
                .sorted()
                .toArray();
        return sizes[sizes.length / 2];
    }

    private static Drawback drawback(Candidate candidate, int usualPorts, boolean mostAreNamed) {
        if (candidate.isLimitedMember) {
            return Drawback.LIMITED_MEMBER;
        }
        if (mostAreNamed && !candidate.host.isNamed()) {
            return Drawback.NAMELESS;
        }
        if (2 * candidate.ports.size() <= usualPorts) {
            return Drawback.HALF_THE_PORTS;
        }
        return candidate.ports.size() < usualPorts ? Drawback.FEWER_PORTS : Drawback.NONE;
    }

    private InputException tooFew(int needed, int free) {
        int busy = candidates.size() - free;
        return new InputException("cannot take " + count(needed, "host") + ": "
                + (bounds.isEmpty() ? "the fabric" : String.join(" within ", bounds))
                + (candidates.isEmpty() ? " has none" : " has only " + count(candidates.size(), "host"))
                + (busy == 0 ? "" : ", and other workloads have " + (free == 0 ? "all" : busy) + " of them")
                + absence().map(absent -> "; " + absent.message()).orElse(""));
    }

    private static List<Candidate> candidates(Fabric fabric, List<Port> ports) {
        List<List<Port>> byHost = JobHosts.byHost(fabric, ports);
        List<Host> hosts = JobHosts.hostsOf(fabric, ports);
        List<Candidate> candidates = new ArrayList<>();
        for (int i = 0; i < hosts.size(); i++) {
            candidates.add(new Candidate(hosts.get(i), byHost.get(i), false));
        }
        return candidates;
    }

    /** Hosts come and go, but an adapter that none of them has is a mistake, and would cost the job a rail. */
    private static void requireAdapters(List<String> known, List<String> absent) {
        Set<String> found = known.stream().map(HostPool::adapterOf).collect(Collectors.toSet());
        List<String> unknown = absent.stream()
                .map(HostPool::adapterOf)
                .filter(adapter -> !adapter.isEmpty() && !found.contains(adapter))
                .distinct()
                .toList();
        if (!known.isEmpty() && !unknown.isEmpty()) {
            throw new InputException("no host of the list has " + Listing.of(unknown, NAMES_SHOWN)
                    + "; name only adapters that the dump has");
        }
    }

    private static String adapterOf(String name) {
        return name.contains(" ") ? name.substring(name.indexOf(' ')).strip() : "";
    }

    /** A name may end in a port. */
    private static boolean isKnown(NodeLookup lookup, String name) {
        return !lookup.nodes(name).isEmpty()
                || !lookup.nodes(name.replaceFirst(":[^:]*$", "")).isEmpty();
    }
}
