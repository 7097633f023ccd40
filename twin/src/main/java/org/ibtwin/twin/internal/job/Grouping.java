package org.ibtwin.twin.internal.job;

import static org.ibtwin.fabric.internal.Listing.count;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.Assumption;
import org.ibtwin.twin.internal.job.Choice.RankOrder;
import org.ibtwin.workload.internal.collective.Group;

/** Tells which of a job's ports were taken for one host, and which for one rail. No dump states either. */
public final class Grouping {
    private static final String SETTING = JobParameter.HOSTS.toString();
    private static final int KINDS_SHOWN = 4;
    private static final int HOSTS_SHOWN = 2;
    private static final int RAILS_SHOWN = 16;

    private record Member(String name, List<Port> ports) {
        int ranks() {
            return ports.size();
        }
    }

    /** Hosts that run ranks on the same devices. Adapters without a host name are one kind, with no devices. */
    private record Kind(List<String> devices, List<Member> members) {
        boolean isNamed() {
            return !devices.isEmpty();
        }

        List<String> names() {
            return members.stream().map(Member::name).toList();
        }

        int fewestRanks() {
            return members.stream().mapToInt(Member::ranks).min().orElseThrow();
        }
    }

    private final PortLabels labels;
    private final List<Kind> kinds;

    private Grouping(Fabric fabric, List<Port> rankPorts) {
        List<List<Port>> byHost = JobHosts.byHost(fabric, rankPorts);
        List<Host> hosts = JobHosts.hostsOf(fabric, rankPorts);
        labels = new PortLabels(hosts);
        Map<List<String>, List<Member>> byDevices = new LinkedHashMap<>();
        for (int i = 0; i < hosts.size(); i++) {
            Host host = hosts.get(i);
            byDevices
                    .computeIfAbsent(host.isNamed() ? labels.of(byHost.get(i)) : List.of(), _ -> new ArrayList<>())
                    .add(new Member(host.name(), byHost.get(i)));
        }
        kinds = usualThenSmallest(byDevices.entrySet().stream().map(kind -> new Kind(kind.getKey(), kind.getValue())));
    }

    /** Returns none where each rank has a host to itself, unless a link inside the hosts shows that more was expected. */
    public static List<Assumption> assumed(Fabric fabric, List<Port> rankPorts, Ranks ranks, RankOrder order) {
        if (!ranks.shareHosts() && !ranks.hasHostLink()) {
            return List.of();
        }
        Grouping grouping = new Grouping(fabric, rankPorts);
        if (ranks.shareHostLinks() && !ranks.needNoFabric() && order.isOnRails()) {
            List<List<Port>> rails = Group.of(ranks.count(), ranks::host).ranksByRail().stream()
                    .map(rail -> rail.stream().map(rankPorts::get).toList())
                    .toList();
            return List.of(grouping.ofHosts(), grouping.ofRails(rails, "each with one port of every host"));
        }
        if (ranks.lackHostLink() && order == RankOrder.RINGS_ON_RAILS) {
            return List.of(
                    grouping.ofHosts(), grouping.ofRails(new RailMap(fabric, rankPorts).byLeaves(), "by their leaves"));
        }
        return List.of(grouping.ofHosts());
    }

    /** Hosts with the fewest ranks set the number of rails, so they must be the last to be cut from the list. */
    private static List<Kind> usualThenSmallest(Stream<Kind> all) {
        List<Kind> sorted = new ArrayList<>(all.toList());
        sorted.sort(Comparator.comparing(Kind::isNamed)
                .thenComparingInt(kind -> kind.members.size())
                .reversed());
        sorted.subList(1, sorted.size()).sort(Comparator.comparingInt(Kind::fewestRanks));
        return sorted;
    }

    private Assumption ofHosts() {
        List<Member> all = membersOf(kinds);
        List<String> whole = kinds.stream().map(this::inFull).toList();
        if (!kinds.getFirst().isNamed()) {
            return new Assumption(
                    SETTING, ranksOf(all), "no adapter has a host name: " + inWords(kinds.getFirst()), whole);
        }
        List<Kind> shown = kinds.stream().limit(KINDS_SHOWN).toList();
        List<String> parts = new ArrayList<>(shown.stream().map(this::inWords).toList());
        List<Member> cut = membersOf(kinds.subList(shown.size(), kinds.size()));
        if (!cut.isEmpty()) {
            parts.add("and " + count(cut.size(), "more host") + " with " + ranksOf(cut));
        }
        return new Assumption(SETTING, ranksOf(all), "by the adapters' host names: " + String.join("; ", parts), whole);
    }

    private Assumption ofRails(List<List<Port>> rails, String how) {
        List<String> parts = new ArrayList<>(
                rails.stream().limit(RAILS_SHOWN).map(labels::inWords).toList());
        if (rails.size() > RAILS_SHOWN) {
            parts.add("and " + count(rails.size() - RAILS_SHOWN, "more rail"));
        }
        return new Assumption(
                SETTING,
                count(rails.size(), "rail"),
                how + ": " + String.join("; ", parts),
                rails.stream().map(labels::inFull).toList());
    }

    private String inFull(Kind kind) {
        return labels.inFull(
                kind.members.stream().flatMap(member -> member.ports.stream()).toList());
    }

    private String inWords(Kind kind) {
        if (!kind.isNamed()) {
            return count(kind.members.size(), "nameless adapter") + " as a host each";
        }
        String names = PortLabels.compressed(kind.names(), HOSTS_SHOWN);
        List<String> usual = kinds.getFirst().devices;
        List<String> lacked =
                usual.stream().filter(device -> !kind.devices.contains(device)).toList();
        // Among many devices, nobody would spot the one that is missing.
        boolean lacksFew = !lacked.isEmpty() && lacked.size() < kind.devices.size() && usual.containsAll(kind.devices);
        return lacksFew
                ? names + " like the first but without " + PortLabels.devices(lacked)
                : names + " " + PortLabels.devices(kind.devices);
    }

    private static List<Member> membersOf(List<Kind> kinds) {
        return kinds.stream().flatMap(kind -> kind.members.stream()).toList();
    }

    private static String ranksOf(List<Member> hosts) {
        IntSummaryStatistics sizes = hosts.stream().mapToInt(Member::ranks).summaryStatistics();
        return (sizes.getMin() < sizes.getMax() ? sizes.getMin() + " to " : "") + count(sizes.getMax(), "rank")
                + " each";
    }
}
