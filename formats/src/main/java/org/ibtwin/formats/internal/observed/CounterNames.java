package org.ibtwin.formats.internal.observed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.jspecify.annotations.Nullable;

/** The many spellings of each counter: in the specification, in older tools, in sysfs and in ibdiagnet. */
final class CounterNames {
    static final List<String> RCV_ERROR_DETAILS = List.of(
            "PortLocalPhysicalErrors",
            "PortMalformedPktErrors",
            "PortBufferOverrunErrors",
            "PortDLIDMappingErrors",
            "PortVLMappingErrors",
            "PortLoopingErrors");
    static final List<String> XMIT_DISCARD_DETAILS = List.of(
            "PortInactiveDiscards",
            "PortNeighborMTUDiscards",
            "PortSwLifetimeLimitDiscards",
            "PortSwHOQLifetimeLimitDiscards");
    private static final List<String> OTHERS = List.of(
            "PortUnicastXmitPkts", "PortUnicastRcvPkts", "PortMulticastXmitPkts", "PortMulticastRcvPkts", "QP1Dropped");

    private static final Pattern OPTIONAL_PARTS = Pattern.compile("^port|(?:counter)?(?:ext|extended|64)?$");
    private static final Map<String, PortCounter> STANDARD = standardByStem();
    private static final Map<String, String> KNOWN = Stream.of(RCV_ERROR_DETAILS, XMIT_DISCARD_DETAILS, OTHERS)
            .flatMap(List::stream)
            .collect(Collectors.toUnmodifiableMap(CounterNames::stem, name -> name));

    /** A counter under the name that perfquery gives it or, if it is none of those, under its own. */
    record Name(@Nullable PortCounter standard, String text) {
        void add(Counters.Builder counters, long value) {
            if (standard != null) {
                counters.add(standard, value);
            } else {
                counters.add(text, value, value == 0xFFFF || value == 0xFFFF_FFFFL);
            }
        }

        void add(Counters.Builder counters, String value) {
            Values.count(value).ifPresent(count -> add(counters, count));
        }
    }

    private final Map<String, Name> met = new HashMap<>();

    Name find(String spelling) {
        return met.computeIfAbsent(spelling, CounterNames::nameOf);
    }

    private static Name nameOf(String spelling) {
        String stem = stem(spelling);
        return new Name(STANDARD.get(stem), KNOWN.getOrDefault(stem, spelling));
    }

    private static String stem(String name) {
        return OPTIONAL_PARTS
                .matcher(Values.key(name))
                .replaceAll("")
                .replace("xmt", "xmit")
                .replace("packet", "pkt");
    }

    private static Map<String, PortCounter> standardByStem() {
        Map<String, PortCounter> byStem = new HashMap<>();
        for (PortCounter counter : PortCounter.values()) {
            byStem.put(stem(counter.standardName()), counter);
            otherSpellings(counter).forEach(name -> byStem.put(stem(name), counter));
        }
        return Map.copyOf(byStem);
    }

    private static List<String> otherSpellings(PortCounter counter) {
        return switch (counter) {
            case SYMBOL_ERRORS -> List.of("SymbolErrors");
            case LINK_ERROR_RECOVERIES -> List.of("LinkRecovers");
            case LINK_DOWNED -> List.of("link_down_counter");
            case RCV_REMOTE_PHYSICAL_ERRORS -> List.of("RcvRemotePhysErrors");
            case RCV_SWITCH_RELAY_ERRORS -> List.of("RcvSwRelayErrors");
            case XMIT_DISCARDS -> List.of("port_xmit_discard");
            case LOCAL_LINK_INTEGRITY_ERRORS -> List.of("LinkIntegrityErrors");
            case EXCESSIVE_BUFFER_OVERRUNS -> List.of("ExcBufOverrunErrors", "excessive_buffer_errors");
            case XMIT_DATA_WORDS -> List.of("XmtBytes");
            case RCV_DATA_WORDS -> List.of("RcvBytes");
            default -> List.of();
        };
    }
}
