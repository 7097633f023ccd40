package org.ibtwin.routing.internal.classic;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.EndPorts;
import org.ibtwin.routing.internal.tables.Parts;

/** The minhop, updn and ftree engines. Each is a rule for the paths allowed, and a way to choose among them. */
public final class ClassicEngines {
    private final SwitchGraph graph;
    private final List<Node> roots;
    private final Consumer<Notice> notices;
    private final DoubleConsumer progress;
    private final Parts parts;

    /** Takes the user's roots, or none for the engines to find them. */
    public ClassicEngines(SwitchGraph graph, List<Node> roots, Consumer<Notice> notices, DoubleConsumer progress) {
        this.graph = graph;
        this.roots = roots;
        this.notices = notices;
        this.progress = progress;
        parts = new Parts(graph);
    }

    public Routes minhop() {
        return route("minhop", target -> NextHops.shortest(graph, target), new LeastUsedPort(graph));
    }

    public Routes updn() {
        List<Node> top = roots.isEmpty() ? UpDownRoots.find(graph) : roots;
        if (top.isEmpty()) {
            throw new InputException("updn cannot route this fabric: it found no roots, since no switch has nearly all"
                    + " hosts at one distance; name one or more roots, or use the auto engine");
        }
        if (roots.isEmpty()) {
            notices.accept(new Notice(
                            "roots-guessed",
                            "updn took " + top.size() + " switches as roots, such as " + top.getFirst())
                    .withItems(top));
        }
        Ranks ranks = new Ranks(graph, top);
        return route(
                "updn",
                target -> NextHops.upThenDown(graph, target, ranks.topDown(), ranks::leadsUp),
                new LeastUsedPort(graph));
    }

    public Routes ftree() {
        Ranks ranks = FatTreeRules.rank(graph, roots);
        return route(
                "ftree",
                target -> NextHops.upThenDown(graph, target, ranks.topDown(), ranks::leadsToLowerRank),
                new MainPaths(graph, ranks));
    }

    private Routes route(String engine, IntFunction<NextHops> rule, PortChooser chooser) {
        EndPorts endPorts = new EndPorts(graph.fabric());
        ForwardingTables.Builder tables = ForwardingTables.builder(graph.fabric());
        endPorts.destinations().forEach(end -> tables.set(end.switchIndex(), end.lid(), end.exitPort()));
        List<Node> targets =
                graph.fabric().switches().stream().sorted(chooser.switchOrder()).toList();
        long unjoinedPairs = 0;
        int done = 0;
        for (Node target : targets) {
            progress.accept((double) done++ / targets.size());
            NextHops nextHops = rule.apply(target.switchIndex());
            unjoinedPairs += countUnjoined(engine, target, nextHops);
            List<Port> ports = endPorts.at(target.switchIndex());
            chooser.route(ports.subList(1, ports.size()), nextHops, tables);
        }
        for (Node target : targets) {
            chooser.route(List.of(target.port(0)), rule.apply(target.switchIndex()), tables);
        }
        if (unjoinedPairs > 0) {
            notices.accept(
                    new Notice(
                            "switch-paths-missing",
                            engine + " leaves " + unjoinedPairs
                                    + " ordered pairs of switches without a path, since it would"
                                    + " lead down and up again; all hosts reach each other, and the auto engine joins switches too"));
        }
        return Routes.onOneLane(tables.build());
    }

    /** Counts the switches that cables join to the target but the engine does not. Between hosts that is an error. */
    private int countUnjoined(String engine, Node target, NextHops nextHops) {
        int unjoined = 0;
        for (Node source : graph.fabric().switches()) {
            int s = source.switchIndex();
            if (!nextHops.reaches(s) && parts.joins(s, target.switchIndex())) {
                if (graph.hostCount(s) > 0 && graph.hostCount(target.switchIndex()) > 0) {
                    throw new InputException(engine + " cannot route this fabric: no path from the hosts of " + source
                            + " to those of " + target + " goes only up and then down; name other roots, or use the"
                            + " auto engine");
                }
                unjoined++;
            }
        }
        return unjoined;
    }
}
