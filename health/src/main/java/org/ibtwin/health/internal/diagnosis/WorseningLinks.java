package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.health.internal.diagnosis.Confidence.HIGH;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Quantities;

/** Finds links whose errors grow, also while they are still too few to call the cable bad. */
final class WorseningLinks {
    private static final int PARTS = 3;
    private static final int FEWEST_ERRORS = 10;

    /** From the first third of the time to the last, or from the baseline to now. */
    private static final double GROWTH = 4;

    /** Raw rates of sound links wander with their temperature, by far less. */
    private static final double RAW_GROWTH = 100;

    private static final double NEGLIGIBLE_RAW_BER = 1e-9;

    private WorseningLinks() {}

    static void find(Evidence evidence, Suspects suspects) {
        for (List<Port> cable : evidence.cables()) {
            cable.stream()
                    .map(evidence::of)
                    .flatMap(end -> Stream.of(trend(end).or(() -> errorsSinceBaseline(end)), rawRateSinceBaseline(end)))
                    .flatMap(Optional::stream)
                    .forEach(seen -> suspects.add(Suspect.at(cable, Kind.WORSENING_LINK, Verdict.warning(HIGH))
                            .because("it is getting worse: " + seen)));
        }
    }

    private static Optional<Rise> telling(PortEvidence end) {
        return end.rise().filter(rise -> rise.isTimed() && BadCables.ownErrors(end) >= FEWEST_ERRORS);
    }

    private static Optional<String> trend(PortEvidence end) {
        return telling(end)
                .filter(rise -> rise.when(Rise::errors).size() >= PARTS)
                .map(WorseningLinks::ratesByThirds)
                .filter(rates -> rates[0] < rates[1] && rates[1] < rates[2] && rates[2] >= GROWTH * rates[0])
                .map(rates -> describe(end, rates));
    }

    private static double[] ratesByThirds(Rise rise) {
        Duration part = Duration.between(rise.since(), rise.until()).dividedBy(PARTS);
        return IntStream.range(0, PARTS)
                .mapToObj(index -> rise.since().plus(part.multipliedBy(index)))
                .mapToDouble(start -> rise.errorsPerHour(start, start.plus(part)))
                .toArray();
    }

    private static Optional<String> errorsSinceBaseline(PortEvidence end) {
        double then = end.baselineRise().map(WorseningLinks::meanRate).orElse(0.0);
        return telling(end)
                .map(WorseningLinks::meanRate)
                .filter(now -> then > 0 && now >= GROWTH * then)
                .map(now -> describe(end, then, now) + " since the baseline");
    }

    private static double meanRate(Rise rise) {
        return rise.errorsPerHour(rise.since(), rise.until());
    }

    private static String describe(PortEvidence end, double... rates) {
        return "the errors an hour at " + end.port() + " went from "
                + Arrays.stream(rates)
                        .mapToObj(rate -> rate < 10 ? Words.tenths(rate) : Words.number(Math.round(rate)))
                        .collect(Collectors.joining(" to "));
    }

    private static Optional<String> rawRateSinceBaseline(PortEvidence end) {
        double now = end.reading().signal().rawBer().orElse(0);
        double then = end.baseline().map(was -> was.signal().rawBer().orElse(0)).orElse(0.0);
        return then > 0 && now >= Math.max(RAW_GROWTH * then, NEGLIGIBLE_RAW_BER)
                ? Optional.of("the raw bit error rate at " + end.port() + " went from "
                        + Quantities.formatErrorRate(then) + " to " + Quantities.formatErrorRate(now))
                : Optional.empty();
    }
}
