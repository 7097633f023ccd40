package org.ibtwin.twin.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.internal.WhatIf.Comparison;
import org.ibtwin.twin.internal.WhatIf.Outcome;
import org.ibtwin.twin.internal.job.SlowWays;

/**
 * Tells what has changed for a job that is faster after a failure, which would otherwise read as a mistake. No run tells
 * how much each change gains, so none is called the cause.
 */
public final class Gains {
    private static final String CODE = "faster-after-failure";
    private static final int NAMES_SHOWN = 3;

    /** A smaller gain is shown as 0.0%. */
    private static final double MOST_RATIO = 0.9995;

    private static final String OTHER_WAYS = "its traffic takes other ways, which may suit other traffic less";

    private final double fastestTrunkGbps;
    private final double fastestHostLinkGbps;

    public Gains(Fabric fabric) {
        fastestTrunkGbps = fastestGbps(fabric, true);
        fastestHostLinkGbps = fastestGbps(fabric, false);
    }

    /** Of the failures that were ranked by the job's time. */
    public List<Notice> of(List<Outcome> ranked, JobCosts costs) {
        List<String> rid = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (Outcome outcome : ranked.reversed()) {
            Failure failure = outcome.failure();
            if (costs.slowdown(failure).orElse(1) < MOST_RATIO) {
                (slowLinksOf(failure).isEmpty() ? others : rid).add(failure.name());
            }
        }
        List<Notice> notices = new ArrayList<>();
        ofAll(rid, "it is rid of a slow link").ifPresent(notices::add);
        ofAll(others, OTHER_WAYS).ifPresent(notices::add);
        return notices;
    }

    /** Of the one failure that was simulated. */
    public Optional<Notice> of(Comparison runs) {
        Optional<JobResult> whole =
                runs.wholeJob().filter(job -> isFaster(runs.after(), job) && isFaster(runs.before(), job));
        boolean gainsByWays = isFaster(runs.after(), runs.before());
        if (whole.isEmpty() && !gainsByWays) {
            return Optional.empty();
        }
        List<String> changes = new ArrayList<>();
        List<String> slow = slowLinksOf(runs.failure());
        if (!slow.isEmpty()) {
            changes.add("it is rid of " + Listing.count(slow.size(), "slow link") + " (" + Listing.of(slow, NAMES_SHOWN)
                    + ")");
        } else if (gainsByWays) {
            changes.add(isChance(runs.before()) ? "behind a very slow link, that may be chance" : OTHER_WAYS);
        }
        whole.ifPresent(job -> changes.add(otherRanks(runs, job) + ", as in 'before', so compare with that"));
        return Optional.of(new Notice(
                        CODE, "the job is faster without " + runs.failure().name() + ": " + String.join("; ", changes))
                .withItems(slow));
    }

    private static Optional<Notice> ofAll(List<String> failures, String change) {
        return failures.isEmpty()
                ? Optional.empty()
                : Optional.of(new Notice(
                                CODE,
                                "the job is faster after " + Listing.count(failures.size(), "failure") + " ("
                                        + Listing.of(failures, NAMES_SHOWN) + "): " + change)
                        .withItems(failures));
    }

    /** Returns those that are at most half as fast as the fastest of their kind. */
    private List<String> slowLinksOf(Failure failure) {
        return failure.links().stream()
                .filter(link ->
                        2 * link.rate().dataGbps() <= (link.joinsSwitches() ? fastestTrunkGbps : fastestHostLinkGbps))
                .map(link -> link + " at " + link.rate())
                .toList();
    }

    private static String otherRanks(Comparison runs, JobResult whole) {
        return runs.ranksLeftOut() > 0
                ? "it has " + runs.after().rankPorts().size() + " ranks in place of "
                        + whole.rankPorts().size()
                : "its ranks are on other ports";
    }

    private static double fastestGbps(Fabric fabric, boolean joinsSwitches) {
        return fabric.links().stream()
                .filter(link -> link.joinsSwitches() == joinsSwitches)
                .mapToDouble(link -> link.rate().dataGbps())
                .max()
                .orElse(0);
    }

    private static boolean isChance(JobResult run) {
        return run.notices().stream().map(Notice::code).anyMatch(SlowWays.CODE::equals);
    }

    private static boolean isFaster(JobResult run, JobResult other) {
        return run.isComplete() && other.isComplete() && run.completionPs() < MOST_RATIO * other.completionPs();
    }
}
