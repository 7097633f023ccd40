package org.ibtwin.twin.internal.sm;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.formats.internal.OpenSmConf;
import org.ibtwin.formats.internal.OpenSmValue;
import org.ibtwin.sim.CongestionControl;

/** The {@code cc_} options of an {@code opensm.conf}. What it does not set stays at the twin's estimate. */
public final class CongestionConf {
    // The bits of the switches' control map that put a figure into force.
    private static final int THRESHOLD_IS_VALID = 1 << 2;
    private static final int MARKING_RATE_IS_VALID = 1 << 4;

    private static final String INCREASE = "cc_ca_cong_setting_ccti_increase";
    private static final String TIMER = "cc_ca_cong_setting_ccti_timer";

    private static final long TIMER_UNIT_PS = 1_024_000;
    private static final long LONGEST_TIMER_PS = 1_000_000_000_000L;
    private static final int MOST_MULTIPLIER = 0x3FFF;

    private record Figure(int value, OpenSmValue line) {}

    private final OpenSmConf conf;
    private final Consumer<Notice> notices;
    private final Set<Integer> levels;
    private CongestionControl control = CongestionControl.defaults();

    private CongestionConf(OpenSmConf conf, Consumer<Notice> notices) {
        this.conf = conf;
        this.notices = notices;
        int mask = number("cc_ca_cong_setting_control_map", 0xFFFF);
        levels = IntStream.range(0, 16)
                .filter(level -> (mask >>> level & 1) != 0)
                .boxed()
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Returns none if no switch would mark a packet, or no adapter heed it. */
    static Optional<CongestionControl> read(OpenSmConf conf, Consumer<Notice> notices) {
        return new CongestionConf(conf, notices).read();
    }

    /** Reads delays as {@code SHIFT:MULTIPLIER}, which is MULTIPLIER / 2^SHIFT packet times. */
    public static List<Double> delays(OpenSmValue table) {
        return table.split(",").stream().map(CongestionConf::delay).toList();
    }

    private Optional<CongestionControl> read() {
        int valid = number("cc_sw_cong_setting_control_map", 0xFFFF);
        int threshold = number("cc_sw_cong_setting_threshold", 15);
        int markingRate = number("cc_sw_cong_setting_marking_rate", 0xFFFF);
        if (levels.isEmpty() || ((valid & THRESHOLD_IS_VALID) != 0 && threshold == 0)) {
            return Optional.empty();
        }
        if ((valid & THRESHOLD_IS_VALID) != 0) {
            control = control.withThreshold(threshold);
        } else {
            noteNotValid("threshold", threshold);
        }
        if ((valid & MARKING_RATE_IS_VALID) != 0) {
            control = control.withMarkingRate(markingRate);
        } else {
            noteNotValid("marking rate", markingRate);
        }
        Map<Integer, Figure> increases = byLevel(INCREASE, 255);
        if (levels.stream().anyMatch(increases::containsKey) && levels.retainAll(increases.keySet())) {
            notices.accept(new Notice(
                    "cc-levels-differ",
                    "the file gives a ccti_increase only to service level " + Listing.of(levels, 16)
                            + ", so no other is controlled, unless cc-levels says so"));
        }
        control = control.withServiceLevels(levels);
        ofAllLevels(INCREASE, increases).ifPresent(step -> control = control.withIncrease(step));
        ofAllLevels(TIMER, byLevel(TIMER, 0xFFFF)).ifPresent(units -> control = control.withTimerPs(timerPs(units)));
        conf.take("cc_cct")
                .map(CongestionConf::delays)
                .filter(delays -> !delays.isEmpty())
                .ifPresent(delays -> control = control.withDelays(delays));
        return Optional.of(control);
    }

    /** OpenSM's template has 0 for what is not in use. */
    private void noteNotValid(String figure, int value) {
        if (value != 0) {
            notices.accept(Notice.warning(
                    "cc-not-valid",
                    "cc_sw_cong_setting_control_map does not put the file's " + figure + " of " + value
                            + " into force, so a switch keeps its own, for which this run takes an estimate"));
        }
    }

    private long timerPs(int units) {
        if (units > 0) {
            return units * TIMER_UNIT_PS;
        }
        notices.accept(
                new Notice(
                        "cc-no-timer",
                        "with the file's ccti_timer of 0, a sender that is slowed down stays so; it counts as 1 s, the longest timer"));
        return LONGEST_TIMER_PS;
    }

    /** Returns the figures that are above 0. A level's last line counts. */
    private Map<Integer, Figure> byLevel(String option, int most) {
        Map<Integer, Figure> figures = new HashMap<>();
        for (OpenSmValue line : conf.takeEach(option)) {
            List<OpenSmValue> words = line.split("\\s");
            if (words.size() != 2) {
                throw line.invalid("a service level and a number, as in '0 150'");
            }
            figures.put(
                    words.getFirst().number(0, 15), new Figure(words.getLast().number(0, most), line));
        }
        figures.values().removeIf(figure -> figure.value == 0);
        return figures;
    }

    /** The twin has one figure for all service levels: that of the lowest which is in force and, if any is, above 0. */
    private Optional<Integer> ofAllLevels(String option, Map<Integer, Figure> figures) {
        Optional<Figure> first =
                levels.stream().filter(figures::containsKey).findFirst().map(figures::get);
        if (first.isEmpty()) {
            return conf.valuesOf(option).isEmpty() ? Optional.empty() : Optional.of(0);
        }
        int taken = first.get().value;
        if (levels.stream().map(figures::get).anyMatch(figure -> figure == null || figure.value != taken)) {
            notices.accept(new Notice(
                    "cc-levels-differ",
                    first.get().line.place() + ": took " + taken + " as the " + option
                            + " of all controlled service levels"));
        }
        return Optional.of(taken);
    }

    private int number(String option, int most) {
        return conf.take(option).map(value -> value.number(0, most)).orElse(0);
    }

    private static double delay(OpenSmValue entry) {
        List<OpenSmValue> parts = entry.split(":");
        if (parts.size() != 2) {
            throw entry.invalid("SHIFT:MULTIPLIER, as in 2:5 for a pause of 5/4 packet times");
        }
        return Math.scalb(
                (double) parts.getLast().number(0, MOST_MULTIPLIER),
                -parts.getFirst().number(0, 3));
    }
}
