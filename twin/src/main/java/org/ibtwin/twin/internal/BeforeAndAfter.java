package org.ibtwin.twin.internal;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.internal.WhatIf.Comparison;
import org.ibtwin.twin.internal.WhatIf.Outcome;
import org.ibtwin.twin.internal.job.Standby;
import org.ibtwin.twin.internal.job.Standby.Survivors;

/**
 * Runs one job before a failure and after its repair, and gives up as few ranks as it can. Ranks in different parts of a
 * split fabric may never talk to each other, as on rails, so only a run tells whether they must go.
 */
record BeforeAndAfter(WhatIf study, Outcome outcome, Job job, SimulationSettings settings, DoubleConsumer progress) {
    Comparison compare() {
        JobResult whole =
                WhatIf.run(job, study.intact(), study.hostPorts(), settings, done -> progress.accept(done / 2));
        return withAllRanks(whole).orElseGet(() -> withSurvivors(whole));
    }

    private Optional<Comparison> withAllRanks(JobResult whole) {
        if (new JobTraffic(whole).unplugsARank(failure())) {
            return Optional.empty();
        }
        boolean mayLoseRanks = whole.isComplete() && !outcome.cost().cutOff().isEmpty();
        return runWithout(JobTraffic.betweenSwitches(failure()), job, study.hostPorts())
                .filter(after -> after.isComplete() || !mayLoseRanks)
                .map(after -> new Comparison(failure(), 0, 0, Optional.empty(), whole, after));
    }

    private Comparison withSurvivors(JobResult whole) {
        Standby standby = new Standby(job, study.fabric(), study.hostPorts(), settings);
        Set<Port> stranded = standby.strandedBy(failure().links());
        Set<Port> unplugged = stranded.stream()
                .filter(port -> failure().links().contains(port.link()))
                .collect(Collectors.toSet());
        Set<Port> ofStrandedHosts = new HashSet<>(unplugged);
        study.fabric().hosts().stream()
                .map(Host::linkedPorts)
                .filter(stranded::containsAll)
                .forEach(ofStrandedHosts::addAll);
        return Stream.of(unplugged, ofStrandedHosts)
                .distinct()
                .filter(some -> !some.isEmpty() && !some.equals(stranded))
                .flatMap(some -> without(some, JobResult::isComplete, standby, whole).stream())
                .findFirst()
                .or(() -> without(stranded, _ -> true, standby, whole))
                .orElseThrow();
    }

    private Optional<Comparison> without(
            Set<Port> lost, Predicate<JobResult> willDo, Standby standby, JobResult whole) {
        Survivors left = survivors(standby, lost);
        return runWithout(failure().links(), left.job(), left.ports())
                .filter(willDo)
                .map(after -> new Comparison(
                        failure(),
                        left.ranksLeftOut(),
                        left.ranksMoved(),
                        Optional.of(whole),
                        WhatIf.run(left.job(), study.intact(), left.ports(), settings, _ -> {}),
                        after));
    }

    private Survivors survivors(Standby standby, Set<Port> lost) {
        try {
            return standby.without(lost);
        } catch (InputException e) {
            throw new WhatIf.NoJobLeftException(
                    "the failure of " + failure().name() + " cuts off "
                            + study.hostPorts().stream().filter(lost::contains).count() + " of the job's "
                            + Listing.count(study.hostPorts().size(), "host port")
                            + ", and the job cannot run on the rest: " + e.getMessage(),
                    e);
        }
    }

    private Optional<JobResult> runWithout(Collection<Link> failed, Job left, List<Port> ports) {
        return study.runWithout(failed, left, ports, settings, done -> progress.accept((1 + done) / 2));
    }

    private Failure failure() {
        return outcome.failure();
    }
}
