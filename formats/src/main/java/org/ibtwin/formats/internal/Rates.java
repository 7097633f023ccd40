package org.ibtwin.formats.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpeed;
import org.jspecify.annotations.Nullable;

/** The ways in which tools write a link's rate. What is not known here, such as {@code 4x???}, gives null. */
public final class Rates {
    /** What ibsim gives a link unless told otherwise, and all that there was when dumps gave no rates. */
    public static final LinkRate BASE = new LinkRate(4, LinkSpeed.SDR);

    private static final Map<String, LinkRate> BY_NAME = byName();

    private Rates() {}

    /** Reads {@code 4xEDR}. */
    public static @Nullable LinkRate named(String name) {
        return BY_NAME.get(name);
    }

    /** Reads a width such as {@code 4X}, and a lane's speed by name or in Gb/s, before or after line coding. */
    public static @Nullable LinkRate ofLanes(String width, String lane) {
        String speed = switch (lane) {
            case "2.5" -> "SDR";
            case "5", "5.0" -> "DDR";
            case "10", "10.0" -> "QDR";
            case "10.3125" -> "FDR10";
            case "14", "14.0", "14.0625" -> "FDR";
            case "25", "25.0", "25.78125" -> "EDR";
            case "50", "53.125" -> "HDR";
            case "100", "106.25" -> "NDR";
            case "200", "212.5" -> "XDR";
            default -> lane;
        };
        return named(width.replace('X', 'x') + speed);
    }

    /** Returns the slowest of the commonest, or {@link #BASE} if there are none. */
    public static LinkRate commonest(Stream<LinkRate> rates) {
        return rates
                .collect(Collectors.groupingBy(rate -> rate, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(BASE);
    }

    private static Map<String, LinkRate> byName() {
        Map<String, LinkRate> rates = new HashMap<>();
        for (int width : List.of(1, 2, 4, 8, 12)) {
            for (LinkSpeed speed : LinkSpeed.values()) {
                LinkRate rate = new LinkRate(width, speed);
                rates.put(rate.toString(), rate);
            }
        }
        return rates;
    }
}
