package org.ibtwin.health.internal.diagnosis;

import java.util.Optional;
import java.util.OptionalDouble;

/** What to ask of the evidence. Immutable. */
public final class DiagnosisOptions {
    final Optional<String> hosts;
    final Forecast forecast;

    private DiagnosisOptions(Optional<String> hosts, Forecast forecast) {
        this.hosts = hosts;
        this.forecast = forecast;
    }

    /** Asks about the whole fabric, and holds paths against their baseline only. */
    public static DiagnosisOptions defaults() {
        return new DiagnosisOptions(Optional.empty(), (_, _, _) -> OptionalDouble.empty());
    }

    /** Asks only about what lies on the paths among the hosts of a {@link HostList}. */
    public DiagnosisOptions withHosts(String hostList) {
        return new DiagnosisOptions(Optional.of(hostList), forecast);
    }

    public DiagnosisOptions withForecast(Forecast twin) {
        return new DiagnosisOptions(hosts, twin);
    }
}
