package org.ibtwin.app.internal.page;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Json;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.score.ChannelLoads;
import org.ibtwin.routing.score.Scorer;
import org.ibtwin.twin.RoutedFabric;

/** A value for each link of a fabric, or NaN where it is unknown. */
public final class LinkValues {
    private static final List<String> HEALTH = List.of("ok", "info", "warning", "error");

    private final String about;
    private final Consumer<Json> scale;
    private final double[] values;

    private LinkValues(Fabric fabric, String about, Consumer<Json> scale, ToDoubleFunction<Link> value) {
        this.about = about;
        this.scale = scale;
        this.values = fabric.links().stream().mapToDouble(value).toArray();
    }

    public static LinkValues speed(Fabric fabric) {
        List<LinkRate> rates =
                fabric.links().stream().map(Link::rate).distinct().sorted().toList();
        return ofCategories(fabric, "The rate of each link", rates, link -> rates.indexOf(link.rate()));
    }

    public static LinkValues health(Fabric fabric, List<Finding> findings) {
        int[] worst = new int[fabric.links().size()];
        for (Finding finding : findings) {
            for (int link : Witness.of(fabric, finding.ports()).links()) {
                worst[link] =
                        Math.max(worst[link], HEALTH.indexOf(finding.severity().toString()));
            }
        }
        return ofCategories(fabric, "The worst finding on each link", HEALTH, link -> worst[link.index()]);
    }

    public static LinkValues routeLoad(Fabric fabric, RoutedFabric routed) {
        ChannelLoads loads = new Scorer(routed.routes().tables()).channelLoads();
        List<Port> ports = routed.fabric().ports();
        return ofPorts(
                fabric,
                "Host pairs routed over each link between switches, by "
                        + routed.engine()
                                .map(engine -> "the " + engine + " engine")
                                .orElse("the given tables"),
                "host pairs",
                port -> port.link().joinsSwitches() ? loads.hostPairs(ports.get(port.index())) : Double.NaN);
    }

    public static LinkValues partition(PartitionTables tables) {
        Fabric fabric = tables.fabric();
        Map<Link, Integer> groupByLink = new HashMap<>();
        List<String> labels = new ArrayList<>();
        for (List<Port> group : tables.groups(fabric.hostPorts())) {
            group.forEach(port -> groupByLink.put(port.link(), labels.size()));
            labels.add(memberships(tables, group.getFirst()));
        }
        return ofCategories(
                fabric,
                "The partitions of each host's port",
                labels,
                link -> groupByLink.containsKey(link) ? groupByLink.get(link) : Double.NaN);
    }

    /** Takes the greater of the values that are known for a link's two ends. */
    public static LinkValues ofPorts(Fabric fabric, String about, String unit, ToDoubleFunction<Port> value) {
        return new LinkValues(
                fabric,
                about,
                json -> json.put("unit", unit),
                link -> Stream.of(link.a(), link.b())
                        .mapToDouble(value)
                        .filter(Double::isFinite)
                        .max()
                        .orElse(Double.NaN));
    }

    public void writeJson(Json json) {
        scale.accept(json.put("about", about));
        json.numbers("values", values);
    }

    private static LinkValues ofCategories(Fabric fabric, String about, List<?> labels, ToDoubleFunction<Link> index) {
        return new LinkValues(fabric, about, json -> json.strings("categories", labels), index);
    }

    private static String memberships(PartitionTables tables, Port port) {
        List<String> names = tables.partitions().stream()
                .flatMap(partition -> switch (tables.membership(port, partition)) {
                    case NONE -> Stream.empty();
                    case LIMITED -> Stream.of(partition + ", limited");
                    case FULL -> Stream.of(partition.toString());
                })
                .toList();
        return names.isEmpty() ? "none" : String.join("; ", names);
    }
}
