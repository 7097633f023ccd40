package org.ibtwin.fabric.internal.observed;

import java.util.Set;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Port;

/** Judges from its count of nodes whether a sweep asked all of a fabric, only its switches, or only its adapters. */
final class SweepScope {
    private SweepScope() {}

    static Snapshot narrow(Snapshot sweep, Fabric fabric) {
        Places places = new Places(fabric);
        Set<Port> listed = sweep.ports().stream()
                .flatMap(reading -> places.find(reading.port()).stream())
                .collect(Collectors.toSet());
        int swept = sweep.sweptNodes();
        int switches = fabric.switches().size();
        int adapters = fabric.nodes().size() - switches;
        boolean hasSwitch = listed.stream().anyMatch(port -> port.node().isSwitch());
        boolean hasAdapter = listed.stream().anyMatch(port -> !port.node().isSwitch());
        boolean coversSwitches =
                2 * swept > switches && (hasSwitch || swept > adapters || (swept == switches && !hasAdapter));
        boolean coversAdapters = 2 * swept > adapters && (hasAdapter || swept > switches);
        if (coversSwitches && coversAdapters) {
            return sweep;
        }
        Counters.Builder zeros = Counters.builder();
        sweep.zeroElsewhere().forEach(counter -> zeros.add(counter, 0));
        Counters clean = zeros.build();
        Snapshot.Builder narrowed = sweep.toBuilder().zeroElsewhere(Set.of());
        fabric.ports().stream()
                .filter(port -> port.isLinked() && !listed.contains(port))
                .filter(port -> port.node().isSwitch() ? coversSwitches : coversAdapters)
                .forEach(port -> narrowed.add(
                        PortReading.of(PortRef.of(port)).counters(clean).build()));
        return narrowed.build();
    }
}
