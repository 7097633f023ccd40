package org.ibtwin.fabric.internal.observed;

import java.util.Optional;
import java.util.OptionalDouble;
import org.ibtwin.fabric.Fec;

/**
 * The quality of what a port receives. A port that has counted no error has no bit error rate.
 *
 * @param retransmits whether the link sends again what arrived damaged (LLR or PLR)
 * @param rawBer before correction
 * @param effectiveBer after correction
 * @param symbolBer after correction and retransmission
 * @param countedSeconds the time that the rates are means of
 */
public record Signal(
        Optional<Fec> fec,
        Optional<Boolean> retransmits,
        OptionalDouble rawBer,
        OptionalDouble effectiveBer,
        OptionalDouble symbolBer,
        OptionalDouble countedSeconds) {
    private static final OptionalDouble NONE = OptionalDouble.empty();
    public static final Signal UNKNOWN = coded(Optional.empty(), Optional.empty());

    public static Signal coded(Optional<Fec> fec, Optional<Boolean> retransmits) {
        return new Signal(fec, retransmits, NONE, NONE, NONE, NONE);
    }

    public static Signal measured(
            OptionalDouble rawBer,
            OptionalDouble effectiveBer,
            OptionalDouble symbolBer,
            OptionalDouble countedSeconds) {
        return new Signal(Optional.empty(), Optional.empty(), rawBer, effectiveBer, symbolBer, countedSeconds);
    }

    /** Returns this, with what it lacks taken from another. */
    public Signal orElse(Signal other) {
        return new Signal(
                fec.or(other::fec),
                retransmits.or(other::retransmits),
                rawBer.isPresent() ? rawBer : other.rawBer,
                effectiveBer.isPresent() ? effectiveBer : other.effectiveBer,
                symbolBer.isPresent() ? symbolBer : other.symbolBer,
                countedSeconds.isPresent() ? countedSeconds : other.countedSeconds);
    }
}
