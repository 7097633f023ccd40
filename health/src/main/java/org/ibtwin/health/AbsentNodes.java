package org.ibtwin.health;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.CablePlan.Cable;
import org.ibtwin.fabric.CablePlan.End;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.NearNames;
import org.ibtwin.fabric.internal.PlanNames;
import org.ibtwin.health.internal.Places;

/** Reports the nodes of a plan that the fabric lacks, and finds those that have taken their place. */
final class AbsentNodes {
    /** Each suggestion is a pass over all names, and whoever has more unknown ones sees the pattern by then. */
    private static final int MOST_SUGGESTIONS = 20;

    private final CablePlan plan;
    private final PlanNames names;
    private final NearNames nearNames;
    private final Findings findings;
    private final Set<Node> planned = new HashSet<>();
    private final Set<Port> vacated = new HashSet<>();
    private int suggestions;

    /** For each unknown name, its cables, turned so that they start at it. */
    private final Map<String, List<Cable>> absent = new LinkedHashMap<>();

    private AbsentNodes(Fabric fabric, CablePlan plan, PlanNames names, Findings findings) {
        this.plan = plan;
        this.names = names;
        this.nearNames = new NearNames(fabric);
        this.findings = findings;
    }

    /**
     * Returns the ports whose planned peer is absent. Teaches {@code names} the nodes that stand in for others.
     *
     * @throws InputException if the plan is for another fabric
     */
    static Set<Port> report(Fabric fabric, CablePlan plan, PlanNames names, Findings findings) {
        AbsentNodes nodes = new AbsentNodes(fabric, plan, names, findings);
        for (Cable cable : plan.cables()) {
            nodes.sort(cable);
            nodes.sort(new Cable(cable.to(), cable.from(), cable.rate(), cable.line()));
        }
        nodes.requireSameFabric();
        nodes.reportNewGuids();
        nodes.absent.forEach(nodes::reportAbsent);
        return nodes.vacated;
    }

    private void sort(Cable cable) {
        List<Node> nodes = names.nodes(cable.from());
        planned.addAll(nodes);
        if (nodes.isEmpty()) {
            absent.computeIfAbsent(cable.from().node(), _ -> new ArrayList<>()).add(cable);
        }
    }

    private void requireSameFabric() {
        boolean anyCableFits = plan.cables().stream()
                .anyMatch(cable -> !names.nodes(cable.from()).isEmpty()
                        && !names.nodes(cable.to()).isEmpty());
        long all = PlanNames.ends(plan).map(End::node).distinct().count();
        if (!anyCableFits && 2L * absent.size() > all) {
            Cable first = absent.values().iterator().next().getFirst();
            String name = first.from().node();
            throw new InputException(plan.source() + (first.line() == 0 ? "" : ":" + first.line()) + ": "
                    + absent.size() + " of the plan's " + all + " names are unknown in the fabric, such as '" + name
                    + "' (the nearest are " + nearNames.of(name) + "); use the plan of this fabric, or name the nodes"
                    + " with a node-name-map");
        }
    }

    private void reportNewGuids() {
        Set<Node> seen = new HashSet<>();
        for (End end : PlanNames.ends(plan).filter(names::hasStrangeGuid).toList()) {
            List<Node> nodes = names.nodes(end);
            if (nodes.size() == 1 && nodes.getFirst().guidOrigin() != GuidOrigin.NAME && seen.add(nodes.getFirst())) {
                reportReplaced(nodes, "it has the same name, but no longer the GUID " + Guids.format(end.guid()));
            }
        }
    }

    private void reportAbsent(String name, List<Cable> cables) {
        List<Port> peers = cables.stream()
                .map(cable -> names.ports(cable.to()))
                .filter(ports -> ports.size() == 1)
                .map(List::getFirst)
                .distinct()
                .toList();
        Optional<List<Node>> standIn = standIn(peers);
        standIn.ifPresentOrElse(
                nodes -> {
                    names.substitute(name, nodes);
                    planned.addAll(nodes);
                },
                () -> vacated.addAll(peers));
        if (plan.snapshot() && standIn.isPresent()) {
            reportReplaced(standIn.get(), "it is cabled where " + name + " was");
            return;
        }
        String where = cables.size() == 1 ? cables.getFirst().toString() : name;
        String instead =
                standIn.map(nodes -> "in its place is " + Places.some(nodes)).orElseGet(() -> describe(peers));
        if (plan.snapshot()) {
            findings.add(
                    Problem.MISSING_NODE, where, peers, instead, "See whether it is powered and its cables are in.");
        } else {
            findings.add(
                    Problem.UNKNOWN_NODE,
                    where,
                    peers,
                    "'" + name + "' (line " + cables.getFirst().line() + ") is unknown; " + instead
                            + (suggestions++ < MOST_SUGGESTIONS ? "; the nearest names are " + nearNames.of(name) : ""),
                    "Correct the name in the plan or on the node. If it is right, the node is off or unplugged.");
        }
    }

    /** Returns the switch or the adapters, unknown to the plan, that most of these ports lead to. */
    private Optional<List<Node>> standIn(List<Port> peers) {
        Map<List<Node>, List<Node>> reachedByMachine = new LinkedHashMap<>();
        for (Port peer : peers) {
            if (peer.isLinked() && !planned.contains(peer.peer().node())) {
                Node node = peer.peer().node();
                reachedByMachine
                        .computeIfAbsent(names.machineOf(node), _ -> new ArrayList<>())
                        .add(node);
            }
        }
        return reachedByMachine.values().stream()
                .filter(reached -> 2 * reached.size() > peers.size())
                .findFirst()
                .map(reached -> reached.stream().distinct().toList());
    }

    private void reportReplaced(List<Node> nodes, String evidence) {
        findings.add(
                Problem.REPLACED_NODE,
                Places.some(nodes),
                nodes.stream().map(node -> node.ports().getFirst()).toList(),
                evidence,
                "Put its new GUIDs into partitions.conf, the node-name-map and any file of routing roots.");
    }

    private static String describe(List<Port> peers) {
        if (peers.isEmpty()) {
            return "none of its peers' ports is known either";
        }
        List<String> states = peers.stream()
                .map(port ->
                        Places.port(port) + (port.isLinked() ? " leads to " + Places.port(port.peer()) : " is down"))
                .toList();
        return Places.some(states);
    }
}
