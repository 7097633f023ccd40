package org.ibtwin.app;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Style;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.PartitionAccess;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.routing.trace.Hop;
import org.ibtwin.routing.trace.Outcome;
import org.ibtwin.routing.trace.ShortestPaths;
import org.ibtwin.routing.trace.Trace;
import org.ibtwin.twin.internal.Journey;
import org.ibtwin.twin.internal.latency.LatencyBudget;

/**
 * Which way a packet goes, and where its time goes.
 *
 * @param engine what computed the tables, unless they were read
 */
record TraceReport(Journey journey, Optional<LatencyBudget> budget, Optional<RoutingEngine> engine, boolean allPaths)
        implements Report {
    /** Paths multiply with each level. The switches' choices, which are always shown whole, describe them all. */
    private static final int PATHS_IN_TEXT = 64;

    private static final int PATHS_IN_JSON = 10_000;

    @Override
    public void writeText(Text text) {
        text.line(engine.map(name -> "By the tables of the " + name + " engine. For your fabric's own, add --tables.")
                .orElse("By the tables given."));
        journey.there().forEach(trace -> writeTrace(text, trace, journey.destination()));
        if (journey.shortestPaths().count().signum() == 0) {
            text.line("No cables lead from one to the other.");
        } else if (journey.back().outcome() != Outcome.DELIVERED) {
            text.gap().line(Style.BAD, "The way back fails, so no reliable connection can work.");
            writeTrace(text, journey.back(), journey.source());
        }
        journey.access().ifPresent(access -> writeAccess(text.gap(), access));
        if (allPaths && journey.shortestPaths().count().signum() > 0) {
            writeAllPaths(text, journey.shortestPaths());
        }
        budget.ifPresent(parts -> {
            BudgetViews.write(text, parts);
            JobViews.writeAssumptions(text, parts.assumptions());
        });
    }

    @Override
    public void writeJson(Json json) {
        engine.ifPresent(name -> json.put("routing", name.toString()));
        json.put("source", journey.source().toString())
                .put("destination", journey.destination().toString())
                .put("succeeds", journey.succeeds())
                .objects("paths", journey.there(), TraceReport::writeTrace)
                .object("return_path", item -> writeTrace(item, journey.back()));
        journey.access().ifPresent(access -> json.object("partitions", item -> writeAccess(item, access)));
        if (allPaths) {
            json.object("all_paths", item -> writeAllPaths(item, journey.shortestPaths()));
        }
        budget.ifPresent(parts -> {
            json.object("budget", item -> BudgetViews.write(item, parts));
            JobViews.writeAssumptions(json, parts.assumptions());
        });
    }

    @Override
    public boolean isBadNews() {
        return !journey.succeeds();
    }

    private void writeTrace(Text text, Trace trace, Port destination) {
        text.heading(trace.source() + " (LID " + trace.source().lid() + ") to " + destination + " (LID " + trace.lid()
                + ")");
        Table table = Table.withHeader(">Hop", "From", "To", "Rate", ">Lane");
        int number = 1;
        for (Hop hop : trace.hops()) {
            table.row(
                    number++,
                    labelled(hop.out()),
                    labelled(hop.in()),
                    hop.link().rate(),
                    hop.virtualLane());
        }
        if (!trace.hops().isEmpty()) {
            text.table(table);
        }
        text.line(trace.outcome() == Outcome.DELIVERED ? Style.GOOD : Style.BAD, ending(trace));
    }

    private String ending(Trace trace) {
        Node last = trace.lastNode();
        return switch (trace.outcome()) {
            case DELIVERED -> "Reaches it over " + Listing.count(trace.hops().size(), "link") + slowest(trace) + ".";
            case NO_ENTRY -> "Dropped: " + last + " has no entry for this LID.";
            case DEAD_PORT ->
                "Dropped: " + last + " sends it to port " + journey.lastEntry(trace) + ", which has no link.";
            case NO_SUCH_PORT ->
                "Dropped: " + last + " sends it to port " + journey.lastEntry(trace) + ", which it does not have.";
            case MISDELIVERED -> "Dropped: it arrives at " + last + ", on a port with another LID.";
            case LOOP -> "Caught in a loop: it comes back to " + last + ".";
        };
    }

    private static String slowest(Trace trace) {
        List<LinkRate> rates =
                trace.hops().stream().map(hop -> hop.link().rate()).distinct().toList();
        return rates.size() < 2
                ? ""
                : ", the slowest "
                        + rates.stream().min(Comparator.naturalOrder()).orElseThrow();
    }

    private void writeAccess(Text text, PartitionAccess access) {
        text.line(access.isAllowed() ? Style.GOOD : Style.BAD, "Partitions: " + access.explanation() + ".");
        if (!access.isAllowed()) {
            Port guard = journey.partitionGuard();
            text.line("The packet is dropped at " + labelled(guard)
                    + (guard.equals(journey.destination())
                            ? "."
                            : " if that switch enforces partitions, and else at " + journey.destination() + "."));
        }
    }

    private static void writeAllPaths(Text text, ShortestPaths paths) {
        text.heading(Text.format("Shortest paths that adaptive routing could take: %,d", paths.count()));
        Table choices = Table.withHeader("Switch", "May send it out of ports");
        paths.portGroups().forEach((node, ports) -> choices.row(node, Listing.of(numbers(ports), ports.size())));
        text.table(choices).gap();
        for (List<Port> path : paths.list(PATHS_IN_TEXT)) {
            text.line(path.stream().map(port -> port + " > ").collect(Collectors.joining())
                    + path.getLast().peer());
        }
        BigInteger unlisted = paths.count().subtract(BigInteger.valueOf(PATHS_IN_TEXT));
        if (unlisted.signum() > 0) {
            text.line(Text.format("and %,d more, made of the choices above", unlisted));
        }
    }

    private static void writeTrace(Json json, Trace trace) {
        json.put("lid", trace.lid())
                .put("outcome", trace.outcome().name().toLowerCase(Locale.ROOT))
                .put("last_node", trace.lastNode().name())
                .objects(
                        "hops",
                        trace.hops(),
                        (item, hop) -> item.put("from", hop.out().node().name())
                                .put("from_port", hop.out().number())
                                .put("to", hop.in().node().name())
                                .put("to_port", hop.in().number())
                                .put("rate", hop.link().rate().toString())
                                .put("data_gbps", hop.link().rate().dataGbps())
                                .put("virtual_lane", hop.virtualLane()));
    }

    private void writeAccess(Json json, PartitionAccess access) {
        json.put("allowed", access.isAllowed())
                .strings("through", access.through())
                .strings("both_limited", access.bothLimited());
        if (!access.isAllowed()) {
            json.put("stopped_at", journey.partitionGuard().toString());
        }
    }

    private static void writeAllPaths(Json json, ShortestPaths paths) {
        json.put("count", paths.count())
                .objects(
                        "choices",
                        paths.portGroups().entrySet(),
                        (item, group) ->
                                item.put("switch", group.getKey().name()).integers("ports", numbers(group.getValue())))
                .objects("paths", paths.list(PATHS_IN_JSON), (item, path) -> item.strings("exits", path));
    }

    private static List<Integer> numbers(List<Port> ports) {
        return ports.stream().map(Port::number).toList();
    }

    private static String labelled(Port port) {
        return port.label().isEmpty() ? port.toString() : port + " (" + port.label() + ")";
    }
}
