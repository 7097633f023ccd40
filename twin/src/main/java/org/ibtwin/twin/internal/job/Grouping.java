package org.ibtwin.twin.internal.job;

import static java.util.Objects.requireNonNull;
import static org.ibtwin.fabric.internal.Listing.count;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.NaturalOrder;
import org.ibtwin.sim.Assumption;
import org.ibtwin.twin.internal.job.Choice.RankOrder;

/** Tells which of a job's ports were taken for one host, and which for one rail. No dump states either. */
public final class Grouping {
    private static final String SETTING = JobParameter.HOSTS.toString();
    private static final int KINDS_SHOWN = 3;
    private static final int RAILS_SHOWN = 16;
    private static final int MOST_LIST_CHARS = 40;

    private final List<List<Port>> hosts;
    private final Map<Port, String> labels = new HashMap<>();
    private final Map<String, List<String>> namesByLabels = new LinkedHashMap<>();
    private int nameless;

    private Grouping(Fabric fabric, List<Port> rankPorts) {
        hosts = JobHosts.byHost(fabric, rankPorts);
        List<Port> firsts = hosts.stream().map(List::getFirst).toList();
        int[] indexes = JobHosts.hostIndexes(fabric, firsts);
        for (int i = 0; i < indexes.length; i++) {
            add(fabric.hosts().get(indexes[i]), hosts.get(i));
        }
    }

    /** Returns none where each rank has a host to itself, unless a link inside the hosts shows that more was expected. */
    public static List<Assumption> assumed(Fabric fabric, List<Port> rankPorts, Ranks ranks, RankOrder order) {
        if (!ranks.shareHosts() && !ranks.hasHostLink()) {
            return List.of();
        }
        Grouping grouping = new Grouping(fabric, rankPorts);
        if (ranks.shareHostLinks() && !ranks.needNoFabric() && order != RankOrder.AS_GIVEN) {
            return List.of(
                    grouping.ofHosts(), grouping.ofRails(grouping.byPlace(), "each with one port of every host"));
        }
        if (ranks.lackHostLink() && order == RankOrder.RINGS_ON_RAILS) {
            return List.of(
                    grouping.ofHosts(), grouping.ofRails(new RailMap(fabric, rankPorts).byLeaves(), "by their leaves"));
        }
        return List.of(grouping.ofHosts());
    }

    private void add(Host host, List<Port> ports) {
        ports.forEach(port -> labels.put(port, label(host, port)));
        if (host.isNamed()) {
            namesByLabels
                    .computeIfAbsent(labelsOf(ports), _ -> new ArrayList<>())
                    .add(host.name());
        } else {
            nameless++;
        }
    }

    private Assumption ofHosts() {
        IntSummaryStatistics sizes = hosts.stream().mapToInt(List::size).summaryStatistics();
        List<String> kinds = new ArrayList<>();
        namesByLabels.entrySet().stream()
                .sorted(Comparator.comparingInt(kind -> -kind.getValue().size()))
                .forEach(kind -> kinds.add(compressed(kind.getValue()) + " " + kind.getKey()));
        if (nameless > 0) {
            kinds.add(Math.min(1, kinds.size()), count(nameless, "nameless adapter") + " as a host each");
        }
        return new Assumption(
                SETTING,
                (sizes.getMin() < sizes.getMax() ? sizes.getMin() + " to " : "") + count(sizes.getMax(), "rank")
                        + " each",
                "by the adapters' host names: " + listed(kinds, KINDS_SHOWN));
    }

    private Assumption ofRails(List<List<Port>> rails, String how) {
        List<String> names = rails.stream().map(this::labelsOf).toList();
        return new Assumption(SETTING, count(rails.size(), "rail"), how + ": " + listed(names, RAILS_SHOWN));
    }

    /** The host with the fewest ports sets the number, as it does in a collective. */
    private List<List<Port>> byPlace() {
        return IntStream.range(0, hosts.stream().mapToInt(List::size).min().orElseThrow())
                .mapToObj(place -> hosts.stream().map(host -> host.get(place)).toList())
                .toList();
    }

    private String labelsOf(List<Port> ports) {
        return compressed(
                ports.stream().map(port -> requireNonNull(labels.get(port))).toList());
    }

    /** The items have commas of their own. */
    private static String listed(List<String> items, int shown) {
        return items.size() <= shown
                ? String.join("; ", items)
                : String.join("; ", items.subList(0, shown)) + "; and " + (items.size() - shown) + " more";
    }

    private static String compressed(List<String> names) {
        List<String> sorted =
                names.stream().distinct().sorted(NaturalOrder::compare).toList();
        String list = HostList.compress(sorted);
        return list.length() > MOST_LIST_CHARS ? "(" + Listing.of(sorted, 2) + ")" : list;
    }

    /** Names a port within its host, so that hosts which are alike can be listed together. */
    private static String label(Host host, Port port) {
        String device = device(host, port.node());
        boolean isOnly = host.linkedPorts().stream()
                .allMatch(other ->
                        other.equals(port) || !device(host, other.node()).equals(device));
        return isOnly ? device : device + ":" + port.number();
    }

    private static String device(Host host, Node adapter) {
        if (!host.isNamed()) {
            return "nameless";
        }
        String text = adapter.alias().isEmpty() ? adapter.description().strip() : adapter.alias();
        String device = text.substring(host.name().length()).strip();
        return device.isEmpty() ? "adapter" + (host.adapters().indexOf(adapter) + 1) : device;
    }
}
