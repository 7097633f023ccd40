package org.ibtwin.twin.internal.job;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.workload.Rank;

/** The values of job parameters, as users write them. */
final class Words {
    private static final Pattern MODEL_SIZE = Pattern.compile("(?i)(\\d{1,15}(?:\\.\\d{1,9})?)\\s*([KMBT]?)");
    private static final long MOST_PARAMETERS = 1_000_000_000_000_000L;
    private static final long MOST_PS = Rank.MAX_TIME_PS / 1000;

    private Words() {}

    static String wordFor(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static <E extends Enum<E>> E oneOf(List<E> choices, String text) {
        List<String> words = choices.stream().map(Words::wordFor).toList();
        int index = words.indexOf(text.strip().toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new InputException("'" + text + "' is none of " + String.join(", ", words));
        }
        return choices.get(index);
    }

    static long whole(String text, long least, long most) {
        long number;
        try {
            number = Long.parseLong(text.strip());
        } catch (NumberFormatException cause) {
            throw new InputException("'" + text + "' is no whole number", cause);
        }
        if (number < least || number > most) {
            throw new InputException("give a number from " + least + " to " + most + ", not " + number);
        }
        return number;
    }

    /** Reads a number of parameters as models' names give it: 125M, 1.3B or 1T. */
    static long modelSize(String text) {
        Matcher parts = MODEL_SIZE.matcher(text.strip());
        if (parts.matches()) {
            String unit = parts.group(2).toUpperCase(Locale.ROOT);
            BigDecimal size = new BigDecimal(parts.group(1)).movePointRight(3 * " KMBT".indexOf(unit));
            if (size.compareTo(BigDecimal.valueOf(1000)) >= 0
                    && size.compareTo(BigDecimal.valueOf(MOST_PARAMETERS)) <= 0) {
                return size.longValue();
            }
        }
        throw new InputException("'" + text + "' is no number of parameters; write one such as 125M, 1.3B or 1T");
    }

    static long chunkBytes(String text) {
        long bytes = Quantities.parseBytes(text);
        if (bytes == 0) {
            throw new InputException("a chunk has at least 1 byte");
        }
        return bytes;
    }

    static long workPs(String text) {
        long timePs = Quantities.parsePicoseconds(text);
        if (timePs > MOST_PS) {
            throw new InputException("give a time of at most " + Quantities.formatPicoseconds(MOST_PS));
        }
        return timePs;
    }

    static double share(String text) {
        double share = Quantities.parseShare(text);
        if (share < 0 || share > 1) {
            throw new InputException("a share is 0 to 1, or 0% to 100%, not " + text);
        }
        return share;
    }
}
