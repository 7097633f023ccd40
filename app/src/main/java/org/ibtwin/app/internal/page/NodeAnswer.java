package org.ibtwin.app.internal.page;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibtwin.app.internal.Json;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.twin.RoutedFabric;

/**
 * What a click on a node shows.
 *
 * @param counters the latest of each port that was read
 */
public record NodeAnswer(
        Fabric fabric,
        Supplier<RoutedFabric> routed,
        Optional<PartitionTables> partitions,
        Map<Port, Counters> counters) {
    public void writeJson(Json json, Node node) {
        new FabricAnswer(fabric).writeNode(json, node);
        json.objects("ports", node.ports(), this::writePort);
        if (node.isSwitch()) {
            writeTable(json, node);
        }
    }

    private void writePort(Json json, Port port) {
        json.put("number", port.number())
                .put("label", port.label())
                .put("guid", Guids.format(port.guid()))
                .put("lid", port.lid());
        if (port.isLinked()) {
            json.put("link", port.link().index())
                    .put("rate", port.link().rate().toString())
                    .put("peer_node", port.peer().node().index())
                    .put("peer_name", port.peer().node().name())
                    .put("peer_port", port.peer().number());
        }
        partitions
                .filter(_ -> !port.node().isSwitch() || port.number() == 0)
                .ifPresent(tables -> json.strings(
                        "pkeys",
                        tables.pkeyTable(port).stream()
                                .map(Partition::formatPkey)
                                .toList()));
        Optional.ofNullable(counters.get(port)).ifPresent(read -> writeCounters(json, read));
    }

    private static void writeCounters(Json json, Counters read) {
        Map<String, Counters.Count> counts = new LinkedHashMap<>();
        for (PortCounter counter : PortCounter.values()) {
            read.get(counter)
                    .ifPresent(value ->
                            counts.put(counter.standardName(), new Counters.Count(value, read.isSaturated(counter))));
        }
        counts.putAll(read.others());
        json.object("counters", members -> counts.forEach((name, count) -> members.put(name, count.value())))
                .strings(
                        "saturated",
                        counts.entrySet().stream()
                                .filter(each -> each.getValue().isSaturated())
                                .map(Map.Entry::getKey)
                                .toList());
    }

    /** A fabric that cannot be routed is just the one whose ports people want to see. */
    private void writeTable(Json json, Node node) {
        RoutedFabric routes;
        try {
            routes = routed.get();
        } catch (InputException e) {
            json.put("table_error", String.valueOf(e.getMessage()));
            return;
        }
        json.object(
                "table",
                table -> table.put(
                                "routing", routes.engine().map(Object::toString).orElse("tables"))
                        .objects(
                                "ports",
                                lidsByPort(routes.routes().tables(), node).entrySet(),
                                (item, port) ->
                                        item.put("number", port.getKey()).integers("lids", port.getValue())));
    }

    private static Map<Integer, List<Integer>> lidsByPort(ForwardingTables tables, Node node) {
        Map<Integer, List<Integer>> lids = IntStream.rangeClosed(1, tables.topLid())
                .boxed()
                .collect(Collectors.groupingBy(
                        lid -> tables.port(node.switchIndex(), lid), TreeMap::new, Collectors.toList()));
        lids.remove(ForwardingTables.NO_ROUTE);
        return lids;
    }
}
