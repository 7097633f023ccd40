package org.ibtwin.formats.internal.observed;

import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.Lids;
import org.ibtwin.formats.internal.LineCursor;
import org.ibtwin.formats.internal.UnreadableLineException;

/** Numbers and words as the tools print them. A placeholder gives nothing, and a damaged value costs its line. */
final class Values {
    private static final Set<String> PLACEHOLDERS = Set.of("", "n/a", "na", "-", "err", "unknown", "error");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?\\d{1,30}(?:\\.\\d{1,30})?(?:[eE][-+]?\\d{1,3})?");

    /** A port that has counted no error shows the least rate that it can express, 15E-255. */
    private static final double LEAST_BER = 1e-100;

    private static final int MAX_LID = 0xFFFF;
    private static final int MAX_PORT_FIELD = 0xFF;

    private Values() {}

    static boolean isPlaceholder(String text) {
        boolean isNumber = !text.isEmpty() && Character.isDigit(text.charAt(0));
        return !isNumber && (PLACEHOLDERS.contains(text.toLowerCase(Locale.ROOT)) || text.startsWith("N/A"));
    }

    static String text(String text) {
        return isPlaceholder(text.strip()) ? "" : text.strip();
    }

    /** Keeps only the letters and digits, in lower case, since each tool spells a name in its own way. */
    static String key(String name) {
        StringBuilder key = new StringBuilder(name.length());
        name.chars().filter(Character::isLetterOrDigit).forEach(c -> key.append((char) Character.toLowerCase(c)));
        return key.toString();
    }

    /** Reads a decimal number, or one in hex after {@code 0x}. The top half of 64 bits holds only error codes. */
    static OptionalLong count(String text) {
        if (isPlaceholder(text) || text.equals("-1")) {
            return OptionalLong.empty();
        }
        long value = isHex(text) ? hex(text) : unsigned(text, 10);
        return value < 0 ? OptionalLong.empty() : OptionalLong.of(value);
    }

    static int integer(String text, int max) {
        long value = count(text).orElse(-1);
        LineCursor.require(value >= 0 && value <= max);
        return (int) value;
    }

    /** Gives {@link Lids#NONE} for what is no unicast LID. */
    static int lid(String text) {
        int lid = integer(text, MAX_LID);
        return lid <= Lids.MAX_UNICAST ? lid : Lids.NONE;
    }

    static int port(String text) {
        return integer(text, MAX_PORT_FIELD);
    }

    /** Reads up to 64 bits, with or without {@code 0x}, and in groups or not. */
    static long hex(String text) {
        return unsigned(
                (isHex(text) ? text.substring(2) : text).replace(":", "").replace("-", ""), 16);
    }

    /** Reads the port GUID at the end of a GID in full or shortened form. */
    static long guidOfGid(String gid) {
        List<String> groups = List.of(gid.substring(gid.lastIndexOf("::") + 1).split(":", -1));
        long guid = 0;
        for (String group : groups.subList(Math.max(0, groups.size() - 4), groups.size())) {
            LineCursor.require(group.length() <= 4);
            guid = guid << Short.SIZE | (group.isEmpty() ? 0 : hex(group));
        }
        return guid;
    }

    /** Reads a number, and ignores the unit or remark after it. */
    static OptionalDouble decimal(String text) {
        if (isPlaceholder(text)) {
            return OptionalDouble.empty();
        }
        Matcher number = DECIMAL.matcher(text);
        LineCursor.require(number.lookingAt());
        double value = Double.parseDouble(number.group());
        LineCursor.require(Double.isFinite(value));
        return OptionalDouble.of(value);
    }

    static OptionalDouble ber(String text) {
        LineCursor.require(isPlaceholder(text) || DECIMAL.matcher(text).matches());
        double share = decimal(text).orElse(0);
        LineCursor.require(share >= 0 && share <= 1);
        return share > LEAST_BER ? OptionalDouble.of(share) : OptionalDouble.empty();
    }

    /** Drops the zeros that only some tools pad with, so that equal versions compare equal. */
    static String firmware(String version) {
        return text(version).replaceAll("(?<=\\.)0+(?=\\d)", "");
    }

    private static boolean isHex(String text) {
        return text.startsWith("0x") || text.startsWith("0X");
    }

    private static long unsigned(String digits, int radix) {
        try {
            return Long.parseUnsignedLong(digits, radix);
        } catch (NumberFormatException e) {
            throw new UnreadableLineException();
        }
    }
}
