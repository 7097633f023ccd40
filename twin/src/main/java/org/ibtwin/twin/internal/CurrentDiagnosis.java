package org.ibtwin.twin.internal;

import java.time.ZoneId;
import java.util.Optional;
import org.ibtwin.health.internal.diagnosis.Diagnosis;
import org.ibtwin.health.internal.diagnosis.Evidence;
import org.ibtwin.health.internal.diagnosis.Readings;
import org.ibtwin.health.internal.history.History;
import org.ibtwin.sim.SimulationSettings;

/** What {@code diagnose} says of a history when it is given no option. */
public final class CurrentDiagnosis {
    private CurrentDiagnosis() {}

    /** No acknowledgement has been applied to it. */
    public static Diagnosis of(History history) {
        Evidence evidence = Readings.of(history, Optional.empty(), Optional.empty())
                .evidence(Optional.empty(), ZoneId.systemDefault());
        return Diagnosis.of(evidence, PathForecast.optionsFor(evidence, SimulationSettings.defaults()));
    }
}
