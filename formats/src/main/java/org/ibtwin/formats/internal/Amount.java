package org.ibtwin.formats.internal;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A sum of money as some locale writes it, before it is known which.
 *
 * @param currency a sign or a code, or ""
 */
record Amount(String digits, String currency) {
    private static final List<Character> DECIMAL_MARKS = List.of('.', ',');
    private static final String CURRENCY = "\\p{L}{0,2}\\p{Sc}|\\p{Lu}{3}|kr\\.?|zł|Kč|Fr\\.|Ft|[Ee]uros?";

    /** As in {@code $1,234.50}, {@code 1 234,50 €} and {@code CHF 1'234.-}. */
    private static final Pattern TEXT = Pattern.compile(
            "(" + CURRENCY + ")?\\h*([.,]?\\d[\\d.,'’\\h]{0,30}?)(?:[.,][-–—]+)?\\h*(" + CURRENCY + ")?");

    /** What a spreadsheet saves from a narrow column. */
    private static final Pattern SCIENTIFIC = Pattern.compile("\\d(?:[.,]\\d{1,15})?[eE]\\+?\\d{1,2}");

    private static final Map<String, String> SIGNS = Map.of("EUR", "€", "EURO", "€", "EUROS", "€", "GBP", "£");

    static Optional<Amount> parse(String typed) {
        // Chinese and Japanese keyboards give digits and signs of full width.
        String text = Normalizer.normalize(typed, Normalizer.Form.NFKC);
        Matcher parts = TEXT.matcher(SCIENTIFIC.matcher(text).matches() ? withoutExponent(text) : text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String currency = parts.group(1) != null ? parts.group(1) : parts.group(3) != null ? parts.group(3) : "";
        return Optional.of(new Amount(parts.group(2), currency))
                .filter(amount -> !amount.marks().isEmpty());
    }

    /** A bare dollar sign goes with any dollar's code. */
    static boolean isSameCurrency(String a, String b) {
        return sign(a).equals(sign(b)) || (a.equals("$") && isDollar(b)) || (b.equals("$") && isDollar(a));
    }

    /** Returns the decimal marks under which this is a number. For {@code 1,234} and for {@code 7} that is both. */
    List<Character> marks() {
        return DECIMAL_MARKS.stream().filter(mark -> value(mark).isPresent()).toList();
    }

    /** Groups have three digits, but for India's two further left. */
    Optional<BigDecimal> value(char decimalMark) {
        String group = "[" + (decimalMark == '.' ? ',' : '.') + "'’\\h]";
        String whole = "\\d*|[1-9]\\d{0,2}(?:" + group + "\\d{2,3})*" + group + "\\d{3}";
        return digits.matches("(?:" + whole + ")(?:\\" + decimalMark + "\\d*)?")
                ? Optional.of(new BigDecimal(digits.replaceAll(group, "").replace(decimalMark, '.')))
                : Optional.empty();
    }

    private static String withoutExponent(String text) {
        String plain = new BigDecimal(text.replace(',', '.')).toPlainString();
        return text.contains(",") ? plain.replace('.', ',') : plain;
    }

    private static String sign(String currency) {
        return SIGNS.getOrDefault(currency.toUpperCase(Locale.ROOT), currency);
    }

    private static boolean isDollar(String currency) {
        return currency.endsWith("$") || currency.endsWith("D");
    }
}
