package org.ibtwin.twin.internal;

import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.score.Bandwidth;
import org.ibtwin.routing.score.Scorer;
import org.ibtwin.routing.verify.Verification;

/** Routes, whether they are sound, and how well they spread the traffic. */
public record Assessment(Routes routes, Verification verification, long forwardingIndex, Bandwidth bandwidth) {
    static Assessment of(Routes routes) {
        Scorer scorer = new Scorer(routes.tables());
        return new Assessment(
                routes, Verification.of(routes), scorer.channelLoads().forwardingIndex(), scorer.bandwidth());
    }

    /** Returns by what share a host's data rate is above that with other routes: 0.25 is a quarter more. */
    public double gainOver(Assessment other) {
        return bandwidth.gbpsPerHost() / other.bandwidth.gbpsPerHost() - 1;
    }
}
