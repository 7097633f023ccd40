package org.ibtwin.health.internal.diagnosis;

import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.Signal;

/** Says what is left of an older reading of a port once there are younger ones. */
final class Updates {
    private Updates() {}

    /** A later dump knows better whether a link is up, and how fast. */
    static PortReading withoutState(PortReading reading) {
        return withoutState(reading, reading.signal());
    }

    private static PortReading withoutState(PortReading reading, Signal signal) {
        PortReading.Builder kept = PortReading.of(reading.port())
                .counters(reading.counters())
                .signal(signal)
                .pkeys(reading.pkeys());
        reading.cable().ifPresent(kept::cable);
        return kept.build();
    }

    /** Error rates from before the fabric was declared well are of a cable that has been mended since. */
    static PortReading withoutSignal(PortReading reading) {
        return withoutState(
                reading, Signal.coded(reading.signal().fec(), reading.signal().retransmits()));
    }

    /** What the younger reading does not say stays known. Each counter is the younger's if it has one, even a lower. */
    static PortReading updated(PortReading old, PortReading young) {
        Counters.Builder counters = Counters.builder().addAll(young.counters());
        for (PortCounter counter : PortCounter.values()) {
            if (!young.counters().has(counter) && !young.isSilent()) {
                old.counters()
                        .get(counter)
                        .ifPresent(value ->
                                counters.add(counter, value, old.counters().isSaturated(counter)));
            }
        }
        return young.toBuilder().fillFrom(old).counters(counters.build()).build();
    }
}
