package org.ibtwin.twin.internal.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.NearNames;
import org.ibtwin.workload.StreamResult;

/**
 * What must hold of a run, written as {@code METRIC [of NAME] RELATION VALUE}.
 *
 * @param subject the name of a workload or a stream, or empty for all together
 */
public record Expectation(Metric metric, String subject, String relation, double limit, String text) {
    private static final Pattern GRAMMAR =
            Pattern.compile("([\\w-]+)(?:\\s+of\\s+([^\\s<>=]+))?\\s*(<=|>=|==?|<|>)\\s*(\\S.*)");

    /**
     * How an expectation fared. One whose figure the run did not yield fails.
     *
     * @param isStated false for one that goes without saying
     */
    public record Check(Expectation expectation, OptionalDouble observed, boolean isStated) {
        public boolean holds() {
            return observed.isPresent() && expectation.allows(observed.getAsDouble());
        }

        public String complaint() {
            return "expected " + expectation + ", but observed " + observedText();
        }

        public String observedText() {
            return observed.isPresent() ? expectation.metric.scale().format(observed.getAsDouble()) : "no such figure";
        }
    }

    public static Expectation parse(String text) {
        Matcher parts = GRAMMAR.matcher(text.strip());
        if (!parts.matches()) {
            throw new InputException("'" + text + "' is no expectation; write METRIC [of NAME], then <=, <, ==, > or"
                    + " >=, then a value, as in 'longest-stall <= 200ms'");
        }
        Metric metric = Value.oneOf(parts.group(1), "metric", Metric.ALL);
        String subject = parts.group(2) == null ? "" : parts.group(2);
        return new Expectation(metric, subject, parts.group(3), metric.scale().parse(parts.group(4)), text.strip());
    }

    /** Refuses an expectation of something that is not among these, or that has no such figure. */
    public Expectation requireSubject(List<Activity> activities) {
        List<String> names = new ArrayList<>();
        for (Activity activity : activities) {
            if (metric.source() instanceof Metric.OfWorkload) {
                names.add(activity.name());
            } else if (metric.source() instanceof Metric.OfStream && activity.load() instanceof Load.OfStreams load) {
                names.add(activity.name());
                load.streams().streams().forEach(stream -> names.add(stream.name()));
            }
        }
        if (metric.source() instanceof Metric.OfStream && names.isEmpty()) {
            throw new InputException("only streams have '" + metric + "', and there are none; expect something else");
        }
        if (!subject.isEmpty() && !names.contains(subject)) {
            throw names.isEmpty()
                    ? new InputException("'" + metric + "' is counted for the whole fabric; leave out 'of'")
                    : NearNames.unknown(subject, "name of something that has '" + metric + "'", names);
        }
        return this;
    }

    /** No message may fail and no deadline be missed, unless a stated expectation says how many may. */
    static List<Check> checkAll(List<Expectation> stated, List<ActivityResult> results) {
        List<Check> checks = new ArrayList<>();
        stated.forEach(each -> checks.add(new Check(each, each.observe(results), true)));
        for (ActivityResult result : results) {
            String workload = result.activity().name();
            Stream.concat(
                            unlessStated(stated, Metric.FAILED_MESSAGES, workload, workload),
                            result.streams().stream()
                                    .flatMap(stream ->
                                            unlessStated(stated, Metric.MISSED_DEADLINES, workload, stream.name())))
                    .forEach(each -> checks.add(new Check(each, each.observe(results), false)));
        }
        return checks;
    }

    @Override
    public String toString() {
        return text;
    }

    private static Stream<Expectation> unlessStated(
            List<Expectation> stated, Metric metric, String workload, String name) {
        return stated.stream().anyMatch(each -> each.metric.equals(metric) && each.isAbout(workload, name))
                ? Stream.empty()
                : Stream.of(new Expectation(metric, name, "==", 0, metric + " of " + name + " == 0"));
    }

    boolean isAbout(String workload, String name) {
        return subject.isEmpty() || subject.equals(workload) || subject.equals(name);
    }

    /** Returns a metric of one workload or stream, or of all together, if the run yielded it. */
    public static OptionalDouble observe(Metric metric, String subject, Outcome outcome) {
        return new Expectation(metric, subject, "==", 0, "").observe(outcome.activities());
    }

    private OptionalDouble observe(List<ActivityResult> results) {
        List<OptionalDouble> figures = switch (metric.source()) {
            case Metric.OfFabric source ->
                List.of(OptionalDouble.of(
                        source.figure().apply(results.getFirst().job().simulation())));
            case Metric.OfWorkload source ->
                results.stream()
                        .filter(result -> isAbout(result.activity().name(), ""))
                        .map(source.figure())
                        .toList();
            case Metric.OfStream source ->
                results.stream().flatMap(this::streamsOf).map(source.figure()).toList();
        };
        return figures.stream().allMatch(OptionalDouble::isPresent)
                ? figures.stream().mapToDouble(OptionalDouble::getAsDouble).reduce(metric.join())
                : OptionalDouble.empty();
    }

    /** A stream without a deadline has no margin, but that must not hide the margins of the others. */
    private Stream<StreamResult> streamsOf(ActivityResult result) {
        return result.streams().stream()
                .filter(stream -> isAbout(result.activity().name(), stream.name()))
                .filter(stream -> stream.deadlinePs().isPresent() || !metric.equals(Metric.MARGIN));
    }

    private boolean allows(double observed) {
        return switch (relation) {
            case "<" -> observed < limit;
            case "<=" -> observed <= limit;
            case ">" -> observed > limit;
            case ">=" -> observed >= limit;
            default -> observed == limit;
        };
    }
}
