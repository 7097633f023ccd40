package org.ibtwin.formats.internal.observed;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.formats.internal.LineCursor;

/** The line that {@code ibqueryerrors -r} adds under a port. */
final class LinkInfo {
    private static final Pattern LINE = Pattern.compile("Link info:\\s*+\\d++\\s++(?<near>\\d++)[^(]*+\\(\\s*+"
            + "(?:(?<width>\\d++X)\\s*+(?<lane>[\\d.]++) Gbps(?<fdr10> \\(FDR10\\))?)?[^/]*?(?<state>\\w++)/(?<physical>[^)]*+)\\)==>"
            + "\\s*+(?:(?<guid>0x\\p{XDigit}++)\\s++(?<lid>\\d++)\\s++(?<port>\\d++))?\\[[^\\]]*+\\]\\s*+\"(?<name>.*)\""
            + "\\s*+\\(\\s*+(?:Could be (?<couldWidth>\\d++X))?\\s*+(?:Could be (?<couldLane>[\\d.]++) Gbps)?.*");

    private LinkInfo() {}

    /** A line about another port has lost the one above it. */
    static void read(String line, int number, PortReading.Builder port) {
        Matcher link = LINE.matcher(line);
        LineCursor.require(link.matches() && Values.port(link.group("near")) == number);
        LinkWords.status(link.group("state"), link.group("physical")).ifPresent(port::status);
        String width = link.group("width");
        if (width != null) {
            String lane = link.group("fdr10") != null ? "FDR10" : link.group("lane");
            LinkWords.rate(width, lane).ifPresent(port::rate);
            if (link.group("couldWidth") != null || link.group("couldLane") != null) {
                LinkWords.rate(
                                Objects.requireNonNullElse(link.group("couldWidth"), width),
                                Objects.requireNonNullElse(link.group("couldLane"), lane))
                        .ifPresent(port::enabledRate);
            }
        }
        if (link.group("guid") != null) {
            port.peer(NodeRef.UNKNOWN
                    .withPortGuid(Values.hex(link.group("guid")))
                    .withLid(Values.lid(link.group("lid")))
                    .withDescription(link.group("name"))
                    .port(Values.port(link.group("port"))));
        }
    }
}
