package org.ibtwin.health.internal.diagnosis;

import java.util.OptionalDouble;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.observed.PathReading;

/** What a sound path would measure. */
@FunctionalInterface
public interface Forecast {
    /** Returns microseconds if the reading is a latency, and else Gb/s; or none if it cannot tell. */
    OptionalDouble of(PathReading reading, Port from, Port to);
}
