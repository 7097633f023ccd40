package org.ibtwin.sim.internal.host;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.SimulationSettings;

/** Works out the times of each kind of host once, so that thousands of ports share a few cache lines. */
public final class HostKinds {
    private final SimulationSettings settings;
    private final Map<List<?>, HostTimes> byKind = new HashMap<>();

    public HostKinds(SimulationSettings settings) {
        this.settings = settings;
    }

    public HostTimes of(Port port) {
        return byKind.computeIfAbsent(
                List.of(port.node().deviceId(), port.link().rate(), port.node().pcie()),
                _ -> new HostTimes(settings.hostProfile(port), settings.mtuBytes()));
    }
}
