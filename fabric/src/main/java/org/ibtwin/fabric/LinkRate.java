package org.ibtwin.fabric;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The width and speed of a link, such as {@code 4xNDR}. Rates order by the data that they carry. */
public record LinkRate(int width, LinkSpeed speed) implements Comparable<LinkRate> {
    private static final List<Integer> WIDTHS = List.of(1, 2, 4, 8, 12);
    private static final Pattern TEXT = Pattern.compile("(\\d{1,2})[xX] *(\\w+)");

    public LinkRate {
        if (!WIDTHS.contains(width)) {
            throw new InputException("no link is " + width + " lanes wide; the widths are " + WIDTHS);
        }
    }

    /** Reads a rate such as {@code 4xEDR} or {@code 2X hdr}. */
    public static LinkRate parse(String text) {
        Matcher parts = TEXT.matcher(text.strip());
        if (parts.matches()) {
            for (LinkSpeed speed : LinkSpeed.values()) {
                if (speed.name().equalsIgnoreCase(parts.group(2))) {
                    return new LinkRate(Integer.parseInt(parts.group(1)), speed);
                }
            }
        }
        throw new InputException("'" + text + "' is no link rate; write a width and one of "
                + Arrays.toString(LinkSpeed.values()) + ", as in 4xEDR");
    }

    /** Returns the rate in one direction, packet headers included. */
    public double dataGbps() {
        return width * speed.laneDataGbps();
    }

    @Override
    public int compareTo(LinkRate other) {
        int byData = Double.compare(dataGbps(), other.dataGbps());
        return byData != 0 ? byData : speed.compareTo(other.speed);
    }

    // A record's own equals and hashCode are put together on first use, which a short run feels.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LinkRate rate && width == rate.width && speed == rate.speed;
    }

    @Override
    public int hashCode() {
        return 31 * width + speed.name().hashCode();
    }

    @Override
    public String toString() {
        return width + "x" + speed;
    }
}
