package org.ibtwin.formats.internal.observed;

import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;

/**
 * The abbreviations of the tz database, which {@code date} prints. Each names an offset. The JDK takes one for a region,
 * and so reads MST in July as MDT.
 */
final class ZoneNames {
    private ZoneNames() {}

    /** Returns the offsets that a name can mean, the likeliest first, or none if it is unknown. */
    static List<ZoneOffset> offsetsOf(String name) {
        return switch (name) {
            case "SST" -> offsets("-11");
            case "HST" -> offsets("-10");
            case "AKST", "HDT" -> offsets("-09");
            case "AKDT" -> offsets("-08");
            case "PST" -> offsets("-08", "+08");
            case "PDT", "MST" -> offsets("-07");
            case "MDT" -> offsets("-06");
            case "CST" -> offsets("-06", "+08", "-05");
            case "CDT" -> offsets("-05", "-04");
            case "EST" -> offsets("-05");
            case "EDT", "AST" -> offsets("-04");
            case "NST" -> offsets("-03:30");
            case "ADT" -> offsets("-03");
            case "NDT" -> offsets("-02:30");
            case "Z", "UTC", "GMT", "WET" -> offsets("Z");
            case "BST", "CET", "MET", "WEST", "WAT" -> offsets("+01");
            case "CEST", "MEST", "EET", "CAT", "SAST" -> offsets("+02");
            case "EEST", "EAT", "IDT", "MSK" -> offsets("+03");
            case "PKT" -> offsets("+05");
            case "IST" -> offsets("+05:30", "+02", "+01");
            case "WIB" -> offsets("+07");
            case "AWST", "HKT", "WITA" -> offsets("+08");
            case "JST", "KST", "WIT" -> offsets("+09");
            case "ACST" -> offsets("+09:30");
            case "AEST" -> offsets("+10");
            case "ACDT" -> offsets("+10:30");
            case "AEDT" -> offsets("+11");
            case "NZST" -> offsets("+12");
            case "NZDT" -> offsets("+13");
            default -> List.of();
        };
    }

    private static List<ZoneOffset> offsets(String... texts) {
        return Stream.of(texts).map(ZoneOffset::of).toList();
    }
}
