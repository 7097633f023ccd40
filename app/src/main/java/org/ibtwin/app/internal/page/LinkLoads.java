package org.ibtwin.app.internal.page;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.ibtwin.app.internal.Moments;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.health.internal.history.Increase;
import org.ibtwin.health.internal.history.Period;

/** How full and how blocked the real links were, by their counters. */
public record LinkLoads(Period period) {
    static final int BITS_PER_WORD = 32;

    /** A port that was not read has sent what its peer received. */
    public LinkValues utilisation() {
        return percent(
                "The mean share of its rate that each link sent " + when(),
                port -> BITS_PER_WORD
                        * perSecond(port, PortCounter.XMIT_DATA_WORDS)
                                .or(() -> perSecond(port.peer(), PortCounter.RCV_DATA_WORDS))
                                .orElse(Double.NaN));
    }

    public LinkValues blocking() {
        return percent(
                "The share of the time that each link waited for credit " + when()
                        + ". A tick of PortXmitWait is taken to last a byte on one lane; devices differ.",
                port -> Byte.SIZE
                        * port.link().rate().width()
                        * perSecond(port, PortCounter.XMIT_WAIT_TICKS).orElse(Double.NaN));
    }

    private LinkValues percent(String about, ToDoubleFunction<Port> bitsPerSecond) {
        return LinkValues.ofPorts(
                period.fabric(),
                about,
                "percent",
                port -> Math.min(
                        100,
                        100
                                * bitsPerSecond.applyAsDouble(port)
                                / (port.link().rate().dataGbps() * 1e9)));
    }

    /** Leaves out the time in which the counter was reset or stuck. */
    private Optional<Double> perSecond(Port port, PortCounter counter) {
        return period.intervals(port).stream()
                .flatMap(interval -> interval.of(counter).stream())
                .filter(increase -> !increase.isAtLeast() && increase.seconds() > 0)
                .reduce(Increase::plus)
                .map(Increase::perSecond);
    }

    private String when() {
        Moments moments = Moments.local();
        List<Instant> times = period.times();
        return times.isEmpty()
                ? ""
                : "from " + moments.format(times.getFirst()) + " to " + moments.format(times.getLast());
    }
}
