package org.ibtwin.twin.internal;

import java.time.Duration;
import java.util.List;
import org.ibtwin.fabric.Notice;
import org.ibtwin.routing.Engine;
import org.ibtwin.twin.RoutedFabric;

/**
 * Tables to install, verified and scored.
 *
 * @param routingTime of the computation only
 */
public record RoutePlan(Engine engine, Duration routingTime, Assessment result, List<Notice> notices) {
    public RoutePlan {
        notices = List.copyOf(notices);
    }

    public static RoutePlan fresh(RoutedFabric routed) {
        Assessment result = Assessment.of(routed.routes());
        return new RoutePlan(
                routed.engine().orElseThrow(),
                routed.routingTime(),
                result,
                result.verification().notices());
    }

    public boolean isSound() {
        return result.verification().isSound();
    }

    /** Faulty tables never replace a file, except those of an engine that exists to be compared with. */
    public boolean mayBeWritten() {
        return isSound() || engine != Engine.AUTO;
    }
}
