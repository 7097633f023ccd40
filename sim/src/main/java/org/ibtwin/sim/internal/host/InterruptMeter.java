package org.ibtwin.sim.internal.host;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.InterruptLoad;

/** Measures the interrupts of some ports from now on, whatever traffic raises them. */
public final class InterruptMeter {
    private record Reading(Port port, HostInterface host, HostInterface.Interrupts before) {}

    private final List<Reading> readings;
    private final long startPs;

    public InterruptMeter(List<Port> ports, Function<Port, HostInterface> hosts, long nowPs) {
        this.readings = ports.stream()
                .filter(port -> hosts.apply(port).times().coalesces())
                .map(port ->
                        new Reading(port, hosts.apply(port), hosts.apply(port).interrupts()))
                .toList();
        this.startPs = nowPs;
    }

    /** Returns the load of the port that took the greatest share of a core, if any had an interrupt. */
    public Optional<InterruptLoad> heaviest() {
        return readings.stream()
                .map(this::load)
                .filter(load -> load.interrupts() > 0)
                .max((a, b) -> Double.compare(a.cpuShare(), b.cpuShare()));
    }

    private InterruptLoad load(Reading reading) {
        HostInterface.Interrupts before = reading.before();
        HostInterface.Interrupts now = reading.host().interrupts();
        return new InterruptLoad(
                reading.port(),
                now.count() - before.count(),
                now.completions() - before.completions(),
                (double) (now.busyPs() - before.busyPs()) / Math.max(1, now.lastEndPs() - startPs));
    }
}
