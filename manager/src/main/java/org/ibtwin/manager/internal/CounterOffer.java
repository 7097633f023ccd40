package org.ibtwin.manager.internal;

import java.util.Map;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.wire.internal.ClassPortInfo;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.PortCounters;
import org.ibtwin.wire.internal.PortCounters.Counter;
import org.ibtwin.wire.internal.PortCounters.Place;
import org.ibtwin.wire.internal.Struct;

/**
 * Which counters a performance agent has, and how wide. Each counter comes from one attribute alone, the widest that
 * the agent offers: the two are reset apart, so a mix of them would rise and fall for no reason.
 */
record CounterOffer(int capabilities, int capabilities2) {
    /** What every agent has. */
    static final CounterOffer BASIC = new CounterOffer(0, 0);

    private static final Map<String, Place> BY_CAST = Map.of(
            "PortUnicastXmitPkts", PortCounters.UNICAST_XMIT_PACKETS,
            "PortUnicastRcvPkts", PortCounters.UNICAST_RCV_PACKETS,
            "PortMulticastXmitPkts", PortCounters.MULTICAST_XMIT_PACKETS,
            "PortMulticastRcvPkts", PortCounters.MULTICAST_RCV_PACKETS);

    static CounterOffer of(Struct classPortInfo) {
        return new CounterOffer(
                classPortInfo.get(ClassPortInfo.CAPABILITY_MASK), classPortInfo.get(ClassPortInfo.CAPABILITY_MASK2));
    }

    boolean hasExtended() {
        return has(ClassPortInfo.CAP_EXTENDED_COUNTERS | ClassPortInfo.CAP_EXTENDED_TRAFFIC_ONLY);
    }

    /** Neither ibsim nor the twin offers these, and under ibsim's shim their last bytes would be garbage. */
    boolean hasExtendedErrors() {
        return hasExtended() && (capabilities2 & ClassPortInfo.CAP2_EXTENDED_ERROR_COUNTERS) != 0;
    }

    /** Takes the counters that are to come from this attribute. */
    void read(int attribute, Struct answer, Counters.Builder counters) {
        boolean isExtended = attribute == PortCounters.EXTENDED_ID;
        for (Counter counter : Counter.values()) {
            if (isOffered(counter) && isWide(counter) == isExtended) {
                Field field = (isExtended ? counter.extended() : counter.plain()).value();
                long value = value(answer, field);
                counters.add(PortCounter.valueOf(counter.name()), value, value == limit(field));
            }
        }
        if (isExtended && has(ClassPortInfo.CAP_EXTENDED_COUNTERS)) {
            BY_CAST.forEach((name, place) -> {
                long value = value(answer, place.value());
                counters.add(name, value, value == limit(place.value()));
            });
        }
    }

    private boolean isOffered(Counter counter) {
        return counter != Counter.XMIT_WAIT_TICKS || has(ClassPortInfo.CAP_XMIT_WAIT);
    }

    private boolean isWide(Counter counter) {
        return counter.isTraffic() ? hasExtended() : hasExtendedErrors();
    }

    private boolean has(int anyCapability) {
        return (capabilities & anyCapability) != 0;
    }

    private static long value(Struct answer, Field field) {
        long unsigned = answer.getLong(field);
        return unsigned < 0 ? Long.MAX_VALUE : unsigned;
    }

    private static long limit(Field field) {
        return field.max() & Long.MAX_VALUE;
    }
}
