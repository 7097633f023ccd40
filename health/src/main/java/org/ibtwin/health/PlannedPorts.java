package org.ibtwin.health;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.CablePlan.Cable;
import org.ibtwin.fabric.CablePlan.End;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.PlanNames;
import org.ibtwin.health.internal.Places;

/** Pins the cables of a plan to ports of the fabric. Where the plan leaves a choice, it takes the one that fits. */
final class PlannedPorts {
    private final CablePlan plan;
    private final PlanNames names;
    private final Findings findings;
    private final Map<Port, Planned> byPort = new HashMap<>();

    /** What the plan wants at a port. */
    record Planned(Port peer, Cable cable) {}

    private record Choice(Cable cable, List<Port> from, List<Port> to) {
        long ways() {
            return (long) from.size() * to.size();
        }

        boolean isCabled(Port port) {
            return port.isLinked() && to.contains(port.peer());
        }

        boolean isInPlace() {
            return from.stream().anyMatch(this::isCabled);
        }
    }

    private PlannedPorts(CablePlan plan, PlanNames names, Findings findings) {
        this.plan = plan;
        this.names = names;
        this.findings = findings;
    }

    /** Returns what is planned at both ends of each cable whose nodes are in the fabric. */
    static Map<Port, Planned> of(CablePlan plan, List<Cable> cables, PlanNames names, Findings findings) {
        PlannedPorts ports = new PlannedPorts(plan, names, findings);
        // Exact cables go first, then those that are in place, so that neither loses its port to a looser one.
        List<Choice> choices = cables.stream()
                .flatMap(cable -> ports.choice(cable).stream())
                .sorted(Comparator.comparingLong(Choice::ways).thenComparing(choice -> !choice.isInPlace()))
                .toList();
        List<Choice> open = new ArrayList<>();
        for (Choice choice : choices) {
            if (choice.ways() == 1) {
                ports.pinExactly(choice);
            } else if (!ports.pinAsCabled(choice)) {
                open.add(choice);
            }
        }
        open.forEach(ports::pinAnywhere);
        return ports.byPort;
    }

    /** Lists give cables from both ends. Rows that leave a port open may stand for parallel cables, and all count. */
    static List<Cable> withoutRepeats(List<Cable> cables) {
        Set<Set<String>> seen = new HashSet<>();
        return cables.stream()
                .filter(cable ->
                        (cable.from().port().isEmpty() && cable.to().port().isEmpty())
                                || seen.add(Set.copyOf(List.of(key(cable.from()), key(cable.to())))))
                .toList();
    }

    private static String key(End end) {
        return end.toString().toLowerCase(Locale.ROOT) + " " + end.guid();
    }

    private Optional<Choice> choice(Cable cable) {
        return candidates(cable, cable.from())
                .flatMap(from -> candidates(cable, cable.to()).map(to -> new Choice(cable, from, to)));
    }

    /** Says why there are none, unless the node is absent, which has a finding already. */
    private Optional<List<Port>> candidates(Cable cable, End end) {
        List<Node> nodes = names.nodes(end);
        if (nodes.isEmpty()) {
            return Optional.empty();
        }
        if (!names.machineOf(nodes.getFirst()).containsAll(nodes)) {
            reject(cable, "'" + end.node() + "' fits " + Places.some(nodes), "Name one of them, or give its GUID.");
            return Optional.empty();
        }
        List<Port> ports = names.ports(end);
        if (ports.isEmpty()) {
            rejectUnlessDown(
                    cable,
                    Places.some(nodes) + " has no port '" + end.port() + "'",
                    "Give the port's number as ibnetdiscover prints it.");
            return Optional.empty();
        }
        return Optional.of(ports);
    }

    private void pinExactly(Choice choice) {
        Port from = choice.from().getFirst();
        Port to = choice.to().getFirst();
        Planned earlier = byPort.containsKey(from) ? byPort.get(from) : byPort.get(to);
        if (from.equals(to)) {
            reject(choice.cable(), "both its ends are one port", "Correct the plan.");
        } else if (earlier == null) {
            pin(from, to, choice.cable());
        } else if (!earlier.peer().equals(to)) {
            rejectUnlessDown(
                    choice.cable(),
                    "one of its ports is taken by " + earlier.cable() + " (line "
                            + earlier.cable().line() + ")",
                    "Correct the plan.");
        }
    }

    private boolean pinAsCabled(Choice choice) {
        Optional<Port> fitting = unplanned(choice.from())
                .filter(choice::isCabled)
                .filter(port -> !byPort.containsKey(port.peer()))
                .findFirst();
        fitting.ifPresent(port -> pin(port, port.peer(), choice.cable()));
        return fitting.isPresent();
    }

    /** A host's cabled port is probably the one that was meant. A switch's probably serves something else. */
    private void pinAnywhere(Choice choice) {
        Comparator<Port> likeliest =
                Comparator.comparing(port -> port.isLinked() == port.node().isSwitch());
        Optional<Port> from = unplanned(choice.from()).min(likeliest);
        Optional<Port> to = unplanned(choice.to())
                .filter(port -> !from.equals(Optional.of(port)))
                .min(likeliest);
        if (from.isPresent() && to.isPresent()) {
            pin(from.get(), to.get(), choice.cable());
        } else {
            rejectUnlessDown(
                    choice.cable(), "the plan's other cables take all ports that it could use", "Correct the plan.");
        }
    }

    private Stream<Port> unplanned(List<Port> ports) {
        return ports.stream().filter(port -> !byPort.containsKey(port));
    }

    private void pin(Port from, Port to, Cable cable) {
        byPort.put(from, new Planned(to, cable));
        byPort.put(to, new Planned(from, cable));
    }

    /** An adapter without a link is in no dump, so its host seems to lack the port that the plan wants. */
    private void rejectUnlessDown(Cable cable, String reason, String advice) {
        boolean toHost = Stream.of(cable.from(), cable.to())
                .flatMap(end -> names.nodes(end).stream())
                .anyMatch(node -> !node.isSwitch());
        List<Port> down = Stream.of(cable.from(), cable.to())
                .map(names::ports)
                .filter(ports -> ports.size() == 1)
                .flatMap(this::unplanned)
                .filter(port -> port.node().isSwitch() && !port.isLinked())
                .toList();
        if (toHost && !down.isEmpty()) {
            findings.add(
                    Problem.MISSING_PLANNED_LINK,
                    cable.toString(),
                    down,
                    Places.ports(down) + " is down, and the dump shows no adapter of the host for this cable",
                    Tangle.MISSING_ADVICE);
        } else {
            reject(cable, reason, advice);
        }
    }

    private void reject(Cable cable, String reason, String advice) {
        String line = cable.line() == 0 ? "" : plan.source() + ":" + cable.line() + ": ";
        findings.add(Problem.UNUSABLE_PLAN_ROW, cable.toString(), List.of(), line + reason, advice);
    }
}
