package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.PortCounter.EXCESSIVE_BUFFER_OVERRUNS;
import static org.ibtwin.fabric.PortCounter.LINK_DOWNED;
import static org.ibtwin.fabric.PortCounter.LINK_ERROR_RECOVERIES;
import static org.ibtwin.fabric.PortCounter.LOCAL_LINK_INTEGRITY_ERRORS;
import static org.ibtwin.fabric.PortCounter.RCV_DATA_WORDS;
import static org.ibtwin.fabric.PortCounter.RCV_ERRORS;
import static org.ibtwin.fabric.PortCounter.SYMBOL_ERRORS;
import static org.ibtwin.health.internal.diagnosis.Confidence.HIGH;
import static org.ibtwin.health.internal.diagnosis.Confidence.LOW;
import static org.ibtwin.health.internal.diagnosis.Confidence.MEDIUM;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.Severity;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.Signal;
import org.ibtwin.health.internal.history.Interval;

/** Judges each cable by the errors of its signal, at both ends. */
final class BadCables {
    static final List<PortCounter> COUNTERS = List.of(
            SYMBOL_ERRORS, RCV_ERRORS, LINK_ERROR_RECOVERIES, LOCAL_LINK_INTEGRITY_ERRORS, EXCESSIVE_BUFFER_OVERRUNS);

    private static final List<String> DAMAGE = List.of("PortLocalPhysicalErrors", "PortMalformedPktErrors");

    /** The standard allows no more. */
    private static final double BAD_BER = 1e-12;

    /** At this rate NVIDIA's fabric manager takes a link out of use. */
    private static final double POOR_BER = 1e-14;

    /** With fewer errors than these, a rate is chance. */
    private static final int FEWEST_FOR_ERROR = 10;

    private static final int FEWEST_FOR_WARNING = 3;

    /** Where the time is unknown, counts must do. A rise is recent, and a total may be years old. */
    private static final int BAD_RISE = 100;

    private static final int BAD_TOTAL = 1000;
    private static final int POOR_TOTAL = 100;

    /** What plugs going in and nodes starting may leave in SymbolErrorCounter. Most trainings leave nothing. */
    private static final int ERRORS_OF_TRAINING = 500;

    /** FEC may still hide such a raw rate, but with little to spare. */
    private static final double POOR_RAW_BER = 1e-5;

    /** Errors that a shorter watch did not see may well go on. */
    private static final int SHORTEST_WATCH_SECONDS = 60;

    private static final Duration LONG_QUIET = Duration.ofHours(6);

    private final Evidence evidence;
    private final List<PortEvidence> ends;

    private BadCables(Evidence evidence, List<Port> cable) {
        this.evidence = evidence;
        this.ends = cable.stream().map(evidence::of).map(BadCables::undiluted).toList();
    }

    /** A long clean past would thin out the errors of a cable that has just gone bad. */
    private static PortEvidence undiluted(PortEvidence end) {
        if (!end.isWatched() || ownErrors(end) < FEWEST_FOR_ERROR) {
            return end;
        }
        return end.rise()
                .flatMap(rise -> rise.worstTail(FEWEST_FOR_ERROR))
                .map(end::during)
                .filter(lately -> isError(byRise(lately)) && !isError(byRise(end)))
                .orElse(end);
    }

    private static boolean isError(Optional<Verdict> verdict) {
        return verdict.filter(found -> found.severity() == Severity.ERROR).isPresent();
    }

    static void find(Evidence evidence, Suspects suspects) {
        for (List<Port> cable : evidence.cables()) {
            BadCables judge = new BadCables(evidence, cable);
            judge.verdict().ifPresent(verdict -> suspects.add(judge.accuse(cable, verdict)));
        }
        evidence.ports().stream()
                .map(PortEvidence::port)
                .filter(port -> port.number() == 0
                        && port.node().ports().stream()
                                .noneMatch(other ->
                                        other.number() > 0 && evidence.of(other).knows(SYMBOL_ERRORS)))
                .forEach(port ->
                        new BadCables(evidence, List.of(port)).judgeSums(port).ifPresent(suspects::add));
    }

    /** Sums hold the residue of all ports, so it takes what would be an error at one to draw a warning. */
    private Optional<Suspect> judgeSums(Port ofNode) {
        return verdict()
                .filter(verdict -> verdict.severity() == Severity.ERROR)
                .map(_ -> accuse(List.of(ofNode), Verdict.warning(MEDIUM))
                        .saying("some cable of this node is bad or dirty")
                        .because("these are the sums over all its ports")
                        .advising("Read the counters of each port, to see which."));
    }

    /** Returns the errors at a port, less what the training of its link may have left. */
    static long ownErrors(PortEvidence end) {
        return Math.max(symbolErrors(end::count), end.count(RCV_ERRORS));
    }

    private static long symbolErrors(ToLongFunction<PortCounter> count) {
        return Math.max(
                0, count.applyAsLong(SYMBOL_ERRORS) - (count.applyAsLong(LINK_DOWNED) > 0 ? ERRORS_OF_TRAINING : 0));
    }

    private static long errors(Counters counters) {
        return Math.max(
                counters.get(SYMBOL_ERRORS).orElse(0), counters.get(RCV_ERRORS).orElse(0));
    }

    /** Returns the measured rate, or else what follows from the errors over time, or from the share of bad packets. */
    static OptionalDouble bitErrorRate(PortEvidence end) {
        double measured = remainingBer(end.reading().signal());
        if (measured > 0) {
            return OptionalDouble.of(measured);
        }
        if (end.bits().isPresent()) {
            return OptionalDouble.of(Math.max(end.count(SYMBOL_ERRORS), end.count(RCV_ERRORS))
                    / end.bits().getAsDouble());
        }
        return end.leastBits() > 0 && end.count(RCV_ERRORS) > 0 && !end.isStuck(RCV_DATA_WORDS)
                ? OptionalDouble.of(end.count(RCV_ERRORS) / end.leastBits())
                : OptionalDouble.empty();
    }

    private Optional<Verdict> verdict() {
        return ends.stream()
                .flatMap(end -> Stream.of(end.isWatched() ? byRise(end) : byTotals(end), byMeasuredRate(end)))
                .flatMap(Optional::stream)
                .min(Comparator.naturalOrder());
    }

    private static Optional<Verdict> byRise(PortEvidence end) {
        double harm = harm(end::count);
        double ber = harm / Math.max(1, end.leastBits());
        boolean isTimed = end.bits().isPresent();
        if (harm >= (isTimed ? FEWEST_FOR_ERROR : BAD_RISE) && ber >= BAD_BER) {
            return Optional.of(hasCeased(end) ? Verdict.warning(MEDIUM) : Verdict.error(HIGH));
        }
        if (harm >= FEWEST_FOR_WARNING && ber >= POOR_BER) {
            return Optional.of(Verdict.warning(harm >= FEWEST_FOR_ERROR ? MEDIUM : LOW));
        }
        boolean isBrief = end.seconds().orElse(0) < SHORTEST_WATCH_SECONDS;
        return isBlind(end) || (isBrief && harm(end::total) >= BAD_TOTAL)
                ? Optional.of(Verdict.warning(LOW))
                : Optional.empty();
    }

    private Optional<Verdict> byTotals(PortEvidence end) {
        double harm = harm(counter -> physicalTotal(end, counter));
        double mostBer = isBlind(end) ? 1 : harm / Math.max(1, end.leastBits());
        if ((harm >= BAD_TOTAL || end.isStuck(SYMBOL_ERRORS)) && mostBer >= BAD_BER) {
            return Optional.of(Verdict.error(errors(end.reading().increase()) > 0 ? HIGH : MEDIUM));
        }
        return harm >= POOR_TOTAL && mostBer >= POOR_BER ? Optional.of(Verdict.warning(LOW)) : Optional.empty();
    }

    /** A host that was once slow leaves overruns too. The details of PortRcvErrors stand in where that was not read. */
    private static long physicalTotal(PortEvidence end, PortCounter counter) {
        if (counter == EXCESSIVE_BUFFER_OVERRUNS) {
            return 0;
        }
        return counter == RCV_ERRORS && !end.knows(counter)
                ? end.details(DAMAGE).orElse(0)
                : end.total(counter);
    }

    private static Optional<Verdict> byMeasuredRate(PortEvidence end) {
        Signal signal = end.reading().signal();
        double ber = remainingBer(signal);
        if (ber >= BAD_BER) {
            return Optional.of(Verdict.error(HIGH));
        }
        if (ber >= POOR_BER || signal.rawBer().orElse(0) >= POOR_RAW_BER) {
            return Optional.of(Verdict.warning(MEDIUM));
        }
        return signal.effectiveBer().orElse(0) >= BAD_BER ? Optional.of(Verdict.warning(LOW)) : Optional.empty();
    }

    /** Returns the rate that is left once FEC and the link's own retransmission have done their work. */
    private static double remainingBer(Signal signal) {
        return signal.symbolBer()
                .orElse(
                        signal.retransmits().orElse(false)
                                ? 0
                                : signal.effectiveBer().orElse(0));
    }

    /**
     * Weighs counters as so many symbol errors. A damaged packet or a retraining is rarer and does more harm, and an
     * integrity error stands for a run of damaged packets.
     */
    private static double harm(ToLongFunction<PortCounter> count) {
        double trainings = count.applyAsLong(LINK_DOWNED);
        double symbols = symbolErrors(count);
        double packets = Math.max(0, count.applyAsLong(RCV_ERRORS) - trainings);
        double recoveries = Math.max(0, count.applyAsLong(LINK_ERROR_RECOVERIES) - trainings);
        double overruns = count.applyAsLong(EXCESSIVE_BUFFER_OVERRUNS);
        double runs = count.applyAsLong(LOCAL_LINK_INTEGRITY_ERRORS);
        return Math.max(symbols, 5 * packets) + 5 * (recoveries + overruns) + 70 * runs;
    }

    private static boolean isBlind(PortEvidence end) {
        return COUNTERS.stream().anyMatch(counter -> counter != EXCESSIVE_BUFFER_OVERRUNS && end.isStuck(counter));
    }

    private static boolean hasCeased(PortEvidence end) {
        Rise rise = end.rise().orElseThrow();
        List<Interval> bad = rise.when(Rise::errors);
        return !isBlind(end)
                && !bad.isEmpty()
                && bad.getLast().until().plus(LONG_QUIET).isBefore(rise.until());
    }

    private Suspect accuse(List<Port> cable, Verdict verdict) {
        Suspect suspect = Suspect.at(cable, Kind.BAD_CABLE, verdict);
        for (PortEvidence end : ends) {
            end.describe(COUNTERS).ifPresent(counted -> suspect.because(counted + countedRate(end)));
            describe(end.reading().signal()).ifPresent(rates -> suspect.because(end.port() + " measures " + rates));
            end.details(DAMAGE).stream()
                    .filter(count -> count > 0 && !end.knows(RCV_ERRORS))
                    .forEach(count ->
                            suspect.because(end.port() + " counted " + Listing.count(count, "damaged packet")));
            evidence.when(end, Rise::errors).ifPresent(time -> suspect.because("those errors came " + time));
            suspect.weight += harm(end::count) + remainingBer(end.reading().signal()) / BAD_BER;
        }
        if (suspect.evidence.isEmpty()) {
            ends.stream()
                    .filter(end -> errors(end.reading().counters()) > 0)
                    .forEach(end -> suspect.because(end.port() + " holds "
                            + Listing.count(errors(end.reading().counters()), "error")
                            + ", which did not rise, but may have been watched too briefly"));
        }
        return suspect;
    }

    private static String countedRate(PortEvidence end) {
        long errors = Math.max(end.count(SYMBOL_ERRORS), end.count(RCV_ERRORS));
        if (end.bits().isEmpty() || errors == 0) {
            return "";
        }
        return " in " + Words.duration(end.seconds().orElseThrow()) + ", a bit error rate of "
                + (isBlind(end) ? "at least " : "")
                + Quantities.formatErrorRate(errors / end.bits().getAsDouble());
    }

    private static Optional<String> describe(Signal signal) {
        List<String> rates = new ArrayList<>();
        signal.rawBer().ifPresent(ber -> rates.add(Quantities.formatErrorRate(ber) + " raw"));
        signal.effectiveBer()
                .ifPresent(ber -> rates.add(Quantities.formatErrorRate(ber) + " after FEC"
                        + (signal.retransmits().orElse(false) ? " (which the link sends again)" : "")));
        signal.symbolBer().ifPresent(ber -> rates.add(Quantities.formatErrorRate(ber) + " in the end"));
        return rates.isEmpty() ? Optional.empty() : Optional.of("a bit error rate of " + String.join(", ", rates));
    }
}
