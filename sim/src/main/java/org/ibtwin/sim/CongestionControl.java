package org.ibtwin.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.sim.internal.LevelMask;

/**
 * InfiniBand's congestion control. Immutable. A switch marks packets that leave a congested port (FECN), their
 * receiver tells their sender (BECN), and the sender moves up a table of delays, and down it again with time.
 */
public final class CongestionControl {
    private static final int USUAL_THRESHOLD = 12;
    private static final int USUAL_MARKING_RATE = 1;
    private static final int USUAL_INCREASE = 1;
    private static final int USUAL_TIMER_PACKETS = 240;
    private static final List<Double> USUAL_DELAYS =
            IntStream.range(0, 128).mapToObj(n -> n * n / 64.0).toList();

    private static final double MOST_DELAY = 1e6;

    // Only `changed` sets these, on a copy that nobody else has seen.
    private LevelMask levels = LevelMask.ALL;
    private OptionalInt threshold = OptionalInt.empty();
    private OptionalInt markingRate = OptionalInt.empty();
    private OptionalInt increase = OptionalInt.empty();
    private OptionalLong timerPs = OptionalLong.empty();
    private Optional<List<Double>> delays = Optional.empty();

    private CongestionControl() {}

    /** Returns estimates for all service levels, which a result lists as assumptions. */
    public static CongestionControl defaults() {
        return new CongestionControl();
    }

    /** Leaves all other service levels uncontrolled. */
    public CongestionControl withServiceLevels(Set<Integer> serviceLevels) {
        return changed(copy -> copy.levels = LevelMask.of(serviceLevels));
    }

    /** Has a port mark once its queue holds (16 - n) / 16 of a buffer, so that 15 is the most eager. */
    public CongestionControl withThreshold(int n) {
        return changed(copy -> copy.threshold = checked("threshold", n, 1, 15));
    }

    /** Sets how many packets pass unmarked between two marked ones. */
    public CongestionControl withMarkingRate(int packets) {
        return changed(copy -> copy.markingRate = checked("marking rate", packets, 0, 0xFFFF));
    }

    /** Sets how many entries a sender moves up the table for each BECN. */
    public CongestionControl withIncrease(int entries) {
        return changed(copy -> copy.increase = checked("increase", entries, 0, 255));
    }

    /** Sets the time in which a sender moves down one entry. */
    public CongestionControl withTimerPs(long periodPs) {
        if (periodPs < 1_000_000 || periodPs > 1_000_000_000_000L) {
            throw new InputException(
                    "the timer of congestion control is 1 us to 1 s, not " + Quantities.formatPicoseconds(periodPs));
        }
        return changed(copy -> copy.timerPs = OptionalLong.of(periodPs));
    }

    /** Sets the table: for each entry, the pause after a packet as a multiple of the time that it took to send. */
    public CongestionControl withDelays(List<Double> packetTimes) {
        if (packetTimes.isEmpty() || !packetTimes.stream().allMatch(delay -> delay >= 0 && delay <= MOST_DELAY)) {
            throw new InputException("the table of congestion control needs delays of 0 to 1,000,000 packet times");
        }
        return changed(copy -> copy.delays = Optional.of(List.copyOf(packetTimes)));
    }

    public boolean appliesTo(int serviceLevel) {
        return levels.contains(serviceLevel);
    }

    public int threshold() {
        return threshold.orElse(USUAL_THRESHOLD);
    }

    public int markingRate() {
        return markingRate.orElse(USUAL_MARKING_RATE);
    }

    public int increase() {
        return increase.orElse(USUAL_INCREASE);
    }

    /** Returns the timer of a sender that takes this long for a full packet. Unless it is set, it follows that. */
    public long timerPs(long packetPs) {
        return timerPs.orElse(USUAL_TIMER_PACKETS * packetPs);
    }

    public List<Double> delays() {
        return delays.orElse(USUAL_DELAYS);
    }

    List<Assumption> assumptions() {
        List<Assumption> assumed = new ArrayList<>();
        if (threshold.isEmpty()) {
            assumed.add(estimate("cc-threshold", USUAL_THRESHOLD));
        }
        if (markingRate.isEmpty()) {
            assumed.add(estimate("cc-marking-rate", USUAL_MARKING_RATE));
        }
        if (increase.isEmpty()) {
            assumed.add(estimate("cc-increase", USUAL_INCREASE));
        }
        if (timerPs.isEmpty()) {
            assumed.add(estimate("cc-timer", USUAL_TIMER_PACKETS + " packet times"));
        }
        if (delays.isEmpty()) {
            assumed.add(estimate("cc-table", "n^2/64 packet times"));
        }
        return assumed;
    }

    private static Assumption estimate(String setting, Object value) {
        return new Assumption(setting, value.toString(), "estimate; tuned on this model");
    }

    private static OptionalInt checked(String what, int value, int least, int most) {
        if (value < least || value > most) {
            throw new InputException(
                    "the " + what + " of congestion control is " + least + " to " + most + ", not " + value);
        }
        return OptionalInt.of(value);
    }

    private CongestionControl changed(Consumer<CongestionControl> change) {
        CongestionControl copy = new CongestionControl();
        copy.levels = levels;
        copy.threshold = threshold;
        copy.markingRate = markingRate;
        copy.increase = increase;
        copy.timerPs = timerPs;
        copy.delays = delays;
        change.accept(copy);
        return copy;
    }
}
