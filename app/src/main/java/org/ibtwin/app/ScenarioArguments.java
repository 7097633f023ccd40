package org.ibtwin.app;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.sim.internal.Failover;
import org.ibtwin.twin.internal.interconnect.Interconnect;
import org.ibtwin.twin.internal.scenario.Expectation;
import org.ibtwin.twin.internal.scenario.Failovers;
import org.ibtwin.twin.internal.scenario.Fault;
import org.ibtwin.twin.internal.scenario.FaultKind;
import org.ibtwin.twin.internal.scenario.Management;
import org.ibtwin.twin.internal.scenario.Scenario;
import org.ibtwin.twin.internal.scenario.Targets;
import org.ibtwin.twin.internal.scenario.yaml.GivenChoices;
import org.jspecify.annotations.Nullable;

/** The options that make a scenario of a job, or add to that of a file. */
final class ScenarioArguments extends OptionGroup {
    private static final int HELP_ORDER = 150;

    List<String> faults = List.of();

    @Nullable
    String failover;

    @Nullable
    String managers;

    @Nullable
    Long routingTimePs;

    List<String> expectations = List.of();

    ScenarioArguments() {
        option("--fault", "FAULT")
                .order(HELP_ORDER)
                .help("What goes wrong, as in 'link-down leaf1:9 at 50us for 2s'. Repeat it for more."
                        + " The kinds are: ${COMPLETION-CANDIDATES}.")
                .with(option -> option.completionCandidates(new FaultUsages()))
                .allInto(String.class, texts -> faults = texts);
        option("--failover", "HOW")
                .order(HELP_ORDER + 1)
                .help("What ranks do when a path dies: " + Failovers.USAGE + ".")
                .into(String.class, text -> failover = text);
        option("--managers", "LIST")
                .order(HELP_ORDER + 2)
                .help("Where the subnet manager and then its standbys run, or none. The default is the last host.")
                .into(String.class, text -> managers = text);
        option("--routing-time", "TIME")
                .order(HELP_ORDER + 3)
                .help("How long a manager takes to compute routes after a fault. The default is 0.")
                .with(option -> option.converters(Quantities::parsePicoseconds))
                .into(Long.class, timePs -> routingTimePs = timePs);
        option("--expect", "CLAIM")
                .order(HELP_ORDER + 4)
                .help("End with status 1 unless this holds, as in 'longest-stall <= 200ms'. Repeat it for more.")
                .allInto(String.class, texts -> expectations = texts);
    }

    /** Is read only for the help. */
    static final class FaultUsages implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return FaultKind.ALL.stream().map(FaultKind::usage).iterator();
        }
    }

    boolean areGiven() {
        return !faults.isEmpty()
                || !expectations.isEmpty()
                || failover != null
                || managers != null
                || routingTimePs != null;
    }

    /** Faults and expectations are added. The other options replace what the scenario says. */
    Scenario over(Scenario base) {
        Scenario scenario = withFailover(base).withManagement(management(base.management()));
        Targets targets = blame("--managers", scenario::targets);
        Stream<Fault> moreFaults =
                faults.stream().map(text -> blame("--fault", () -> targets.check(Fault.parse(text))));
        Stream<Expectation> moreExpectations = expectations.stream()
                .map(text -> blame("--expect", () -> Expectation.parse(text).requireSubject(base.activities())));
        return scenario.withFaults(
                        Stream.concat(base.faults().stream(), moreFaults).toList())
                .withExpectations(Stream.concat(base.expectations().stream(), moreExpectations)
                        .toList());
    }

    GivenChoices choices(SettingsArguments devices, Optional<Interconnect> interconnect, Optional<Long> seed) {
        return new GivenChoices(interconnect, chosenFailover(), seed, devices.givenNames());
    }

    private Optional<Failover> chosenFailover() {
        return Optional.ofNullable(failover).map(text -> blame("--failover", () -> Failovers.parse(text)));
    }

    private Scenario withFailover(Scenario base) {
        return chosenFailover()
                .map(chosen -> base.withActivities(base.activities().stream()
                        .map(activity ->
                                activity.withTransport(activity.transport().withFailover(chosen)))
                        .toList()))
                .orElse(base);
    }

    private Management management(Management base) {
        Management placed = managers == null ? base : base.withPlaces(managers);
        return routingTimePs == null ? placed : placed.withRoutingTimePs(routingTimePs);
    }

    private static <T> T blame(String option, Supplier<T> step) {
        try {
            return step.get();
        } catch (InputException e) {
            throw new InputException(option + ": " + e.getMessage(), e);
        }
    }
}
