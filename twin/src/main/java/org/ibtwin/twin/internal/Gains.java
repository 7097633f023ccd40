package org.ibtwin.twin.internal;

import java.util.ArrayList;
import java.util.List;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.internal.WhatIf.Comparison;
import org.ibtwin.twin.internal.WhatIf.Outcome;

/** Tells why a job is faster after a failure, which would otherwise read as a mistake or as good news. */
public final class Gains {
    private static final String CODE = "faster-after-failure";
    private static final int NAMES_SHOWN = 3;

    /** A smaller gain is shown as 0.0%. */
    private static final double MOST_RATIO = 0.9995;

    private static final String BY_ROUTES =
            " since the repaired routes happen to suit its traffic, as when flows leave a shared or slow link;"
                    + " other traffic may lose";

    private Gains() {}

    /** Of the failures that were ranked by the job's time. */
    public static List<Notice> of(List<Outcome> ranked, JobCosts costs) {
        List<String> names = ranked.reversed().stream()
                .map(Outcome::failure)
                .filter(failure -> costs.slowdown(failure).orElse(1) < MOST_RATIO)
                .map(Failure::name)
                .toList();
        return names.isEmpty()
                ? List.of()
                : List.of(new Notice(
                        CODE,
                        "the job is faster after " + Listing.count(names.size(), "failure") + " ("
                                + Listing.of(names, NAMES_SHOWN) + ")," + BY_ROUTES));
    }

    /** Of the one failure that was simulated. */
    public static List<Notice> of(Comparison runs) {
        String faster = "the job is faster without " + runs.failure().name() + ",";
        List<Notice> notices = new ArrayList<>();
        runs.wholeJob()
                .filter(whole -> isFaster(runs.after(), whole) && isFaster(runs.before(), whole))
                .ifPresent(whole -> notices.add(new Notice(CODE, faster + byRanks(runs, whole))));
        if (isFaster(runs.after(), runs.before())) {
            notices.add(new Notice(CODE, faster + BY_ROUTES));
        }
        return notices;
    }

    private static String byRanks(Comparison runs, JobResult whole) {
        String cause = runs.ranksLeftOut() > 0
                ? " since it is a smaller job, of " + runs.after().rankPorts().size() + " ranks in place of "
                        + whole.rankPorts().size()
                : " since its ranks are on other ports, which suit it better";
        return cause + "; 'before' has the same ranks, so compare with that";
    }

    private static boolean isFaster(JobResult run, JobResult other) {
        return run.isComplete() && other.isComplete() && run.completionPs() < MOST_RATIO * other.completionPs();
    }
}
