package org.ibtwin.app.internal.page;

import org.ibtwin.fabric.PortCounter;
import org.ibtwin.health.internal.history.Increase;

/**
 * How a counter's rate is shown.
 *
 * @param kind {@code traffic}, {@code wait} or {@code error}
 * @param factor what makes this unit of counts per second
 */
record CounterScale(String kind, String unit, double factor) {
    private static final CounterScale ERRORS = new CounterScale("error", "per hour", 3600);

    static CounterScale of(PortCounter counter) {
        return switch (counter) {
            case XMIT_DATA_WORDS, RCV_DATA_WORDS -> new CounterScale("traffic", "Gb/s", LinkLoads.BITS_PER_WORD / 1e9);
            case XMIT_PACKETS, RCV_PACKETS -> new CounterScale("traffic", "per second", 1);
            case XMIT_WAIT_TICKS -> new CounterScale("wait", "ticks per second", 1);
            default -> ERRORS;
        };
    }

    boolean isOfErrors() {
        return equals(ERRORS);
    }

    /** Where a counter was reset or stuck, errors that it did count still show, and all else is unknown. */
    double rate(Increase increase) {
        boolean isKnown = !increase.isAtLeast() || (isOfErrors() && increase.amount() > 0);
        return isKnown ? factor * increase.perSecond() : Double.NaN;
    }
}
