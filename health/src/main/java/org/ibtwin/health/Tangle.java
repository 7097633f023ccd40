package org.ibtwin.health;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Port;
import org.ibtwin.health.PlannedPorts.Planned;
import org.ibtwin.health.internal.Places;
import org.jspecify.annotations.Nullable;

/**
 * One mistake in the cabling. Going from a port along the cable that it has, then along the one that it should have,
 * and so on, gives a chain or a ring. Every second port of it can keep its plug, and the far plugs of their cables move.
 */
final class Tangle {
    static final String MISSING_ADVICE = "Lay the cable, or reseat or replace it.";

    private final Map<Port, Planned> plan;
    private final Set<Port> ports = new LinkedHashSet<>();
    private final List<Step> steps;

    /** The far plug of the cable in {@code anchor} moves. With no {@code from} it is laid, with no {@code to} pulled. */
    private record Step(
            Port anchor, @Nullable Port from, @Nullable Port to) {
        /** Laying or pulling a cable costs most, then going to another node, then working at a host. */
        int cost() {
            if (from == null || to == null) {
                return 16;
            }
            return (from.node().equals(to.node()) ? 0 : 4) + (from.node().isSwitch() ? 0 : 1);
        }

        String evidence() {
            return Places.port(anchor)
                    + (from == null ? " is down" : " leads to " + Places.port(from))
                    + (to == null ? ", but has no cable in the plan" : ", but should lead to " + Places.port(to));
        }

        String advice() {
            if (from == null) {
                return "cable " + Places.port(anchor) + " to " + Places.port(Objects.requireNonNull(to));
            }
            return to == null
                    ? "find another port for the plug in " + Places.port(from) + " (from " + Places.port(anchor) + ")"
                    : "move the plug in " + Places.port(from) + " to " + Places.port(to);
        }
    }

    /** Starts from a port whose planned cable is not in place. */
    Tangle(Port start, Map<Port, Planned> plan) {
        this.plan = plan;
        List<Port> oneSide = new ArrayList<>();
        List<Port> otherSide = new ArrayList<>();
        walk(start, oneSide, otherSide);
        walk(cabledPeer(start), otherSide, oneSide);
        steps = Collections.min(
                List.of(stepsKeeping(oneSide), stepsKeeping(otherSide)),
                Comparator.comparingInt(way -> way.stream().mapToInt(Step::cost).sum()));
    }

    Set<Port> ports() {
        return ports;
    }

    void report(Findings findings) {
        Step first = steps.getFirst();
        if (steps.size() == 1 && first.from() == null && first.to() != null) {
            findings.add(
                    Problem.MISSING_PLANNED_LINK,
                    Places.cable(first.anchor(), first.to()),
                    List.copyOf(ports),
                    "both ports are down",
                    MISSING_ADVICE);
            return;
        }
        boolean isSwap =
                steps.size() == 2 && ports.size() == 4 && steps.stream().allMatch(Tangle::isMove);
        String advice = steps.stream().map(Step::advice).collect(Collectors.joining("; "));
        findings.add(
                isSwap ? Problem.SWAPPED_CABLES : steps.size() == 1 ? Problem.WRONG_PORT : Problem.MIXED_UP_CABLES,
                Places.some(steps.stream()
                        .map(Step::anchor)
                        .filter(Port::isLinked)
                        .map(anchor -> Places.cable(anchor, anchor.peer()))
                        .toList()),
                List.copyOf(ports),
                steps.stream().map(Step::evidence).collect(Collectors.joining("; ")),
                Character.toUpperCase(advice.charAt(0)) + advice.substring(1) + ".");
    }

    private static boolean isMove(Step step) {
        return step.from() != null && step.to() != null;
    }

    /** Follows planned and real cables in turn, and deals the ports out to the two sides. */
    private void walk(@Nullable Port start, List<Port> own, List<Port> other) {
        boolean onOwnSide = true;
        for (Port at = start; at != null && ports.add(at); onOwnSide = !onOwnSide) {
            (onOwnSide ? own : other).add(at);
            at = onOwnSide ? plannedPeer(at) : cabledPeer(at);
        }
    }

    private List<Step> stepsKeeping(List<Port> anchors) {
        return anchors.stream()
                .map(anchor -> new Step(anchor, cabledPeer(anchor), plannedPeer(anchor)))
                .toList();
    }

    private @Nullable Port plannedPeer(Port port) {
        Planned planned = plan.get(port);
        return planned == null ? null : planned.peer();
    }

    private static @Nullable Port cabledPeer(Port port) {
        return port.isLinked() ? port.peer() : null;
    }
}
