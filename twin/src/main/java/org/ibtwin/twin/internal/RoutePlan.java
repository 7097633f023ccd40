package org.ibtwin.twin.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Routes;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.formats.TablesFile;
import org.ibtwin.formats.TablesReader;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.routing.repair.Repair;
import org.ibtwin.routing.trace.Outcome;
import org.ibtwin.routing.verify.PathCounts;
import org.ibtwin.routing.verify.TableFault;
import org.ibtwin.routing.verify.Verification;
import org.ibtwin.twin.RoutedFabric;

/**
 * Tables to install, verified and scored.
 *
 * @param engine that of the fresh tables
 * @param routingTime of computing {@code result}, and nothing else
 * @param update present if the result is a repair of old tables
 */
public record RoutePlan(
        RoutingEngine engine, Duration routingTime, Assessment result, Optional<Update> update, List<Notice> notices) {

    /** The tables that a repair started from, and those that starting over would give. */
    public record Update(Assessment old, Repair repair, Assessment fresh) {}

    public RoutePlan {
        notices = List.copyOf(notices);
    }

    public static RoutePlan fresh(RoutedFabric routed) {
        Assessment result = Assessment.of(routed.routes());
        return new RoutePlan(
                routed.engine().orElseThrow(),
                routed.routingTime(),
                result,
                Optional.empty(),
                result.verification().notices());
    }

    /** Mends the tables in a file or folder, and holds them against the fresh ones of {@code routed}. */
    public static RoutePlan repair(RoutedFabric routed, Path oldTables) {
        TablesFile old = TablesReader.read(oldTables, routed.fabric());
        long startNanos = System.nanoTime();
        Repair repair = Repair.of(old.tables());
        Duration time = Duration.ofNanos(System.nanoTime() - startNanos);

        RoutePlan fresh = fresh(routed);
        List<Notice> notices = new ArrayList<>(old.notices());
        notices.addAll(repair.notices());
        notices.addAll(fresh.notices);
        Update update = new Update(Assessment.of(Routes.onOneLane(old.tables())), repair, fresh.result);
        noticeOfGaps(update.old().verification()).ifPresent(notices::add);
        return new RoutePlan(
                fresh.engine, time, Assessment.of(Routes.onOneLane(repair.tables())), Optional.of(update), notices);
    }

    /** Returns what made the result: an engine, or {@code repair}. */
    public String maker() {
        return update.map(each -> each.repair().routedAfresh() ? RoutingEngine.AUTO.toString() : "repair")
                .orElse(engine.toString());
    }

    /** Like OpenSM's own, the up-and-down engines leave some switches without a path to each other, and say so. */
    public boolean isFitToLoad() {
        Verification verification = result.verification();
        PathCounts lost = verification.unreachable();
        return verification.isSound()
                || (isForComparison() && verification.creditLoops().isEmpty() && lost.total() == lost.otherPaths());
    }

    /** Faulty tables never replace a file, unless the user asked for an engine that is known to make them. */
    public boolean mayBeWritten() {
        return isFitToLoad() || isForComparison();
    }

    /** Gaps can far outnumber the entries that a failure broke. */
    private static Optional<Notice> noticeOfGaps(Verification old) {
        long gaps = old.faults().stream()
                .filter(fault -> fault.outcome() == Outcome.NO_ENTRY)
                .mapToLong(TableFault::entries)
                .sum();
        return gaps == 0
                ? Optional.empty()
                : Optional.of(
                        new Notice(
                                "entries-added",
                                "the old tables lacked " + Listing.count(gaps, "entry", "entries")
                                        + ", which count among the"
                                        + " changes; new ports have none, and updn and ftree leave out those between top switches"));
    }

    private boolean isForComparison() {
        return update.isEmpty() && engine != RoutingEngine.AUTO;
    }
}
