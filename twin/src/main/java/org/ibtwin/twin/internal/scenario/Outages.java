package org.ibtwin.twin.internal.scenario;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibtwin.sim.internal.Subnet;

/** What is down, and why. Faults may overlap, and a unit works again only when the last that holds it has ended. */
final class Outages {
    private final Subnet subnet;
    private final Map<Unit, Set<Integer>> causes = new HashMap<>();
    private int lastCause;

    Outages(Subnet subnet) {
        this.subnet = subnet;
    }

    /** Returns what ends this outage. */
    Runnable begin(List<Unit> units) {
        Integer cause = ++lastCause;
        units.forEach(unit -> causesOf(unit).add(cause));
        units.forEach(this::settle);
        return () -> {
            units.forEach(unit -> causesOf(unit).remove(cause));
            units.forEach(this::settle);
        };
    }

    void endAll(List<Unit> units) {
        units.forEach(causes::remove);
        units.forEach(this::settle);
    }

    boolean isDown(Unit unit) {
        return !causes.getOrDefault(unit, Set.of()).isEmpty();
    }

    List<Unit> down() {
        return causes.keySet().stream().filter(this::isDown).toList();
    }

    private Set<Integer> causesOf(Unit unit) {
        return causes.computeIfAbsent(unit, _ -> new HashSet<>());
    }

    private void settle(Unit unit) {
        switch (unit) {
            case Unit.Cable cable when isDown(unit) -> subnet.cut(cable.link());
            case Unit.Cable cable -> subnet.restore(cable.link());
            case Unit.Device device when isDown(unit) -> subnet.fail(device.node());
            case Unit.Device device -> subnet.restore(device.node());
            case Unit.Manager _, Unit.Addressing _ -> {} // Programs ask for themselves.
        }
    }
}
