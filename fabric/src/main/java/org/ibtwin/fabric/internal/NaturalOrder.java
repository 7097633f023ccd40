package org.ibtwin.fabric.internal;

/** Orders names as people count: {@code node9} before {@code node10}. */
public final class NaturalOrder {
    private NaturalOrder() {}

    /** Compares runs of digits by value. Only equal strings compare as equal. */
    public static int compare(String a, String b) {
        int i = 0;
        int j = 0;
        while (i < a.length() && j < b.length()) {
            int order;
            if (isDigit(a, i) && isDigit(b, j)) {
                int aStart = skipZeros(a, i);
                int bStart = skipZeros(b, j);
                i = skipDigits(a, aStart);
                j = skipDigits(b, bStart);
                order = Integer.compare(i - aStart, j - bStart);
                if (order == 0) {
                    order = a.substring(aStart, i).compareTo(b.substring(bStart, j));
                }
            } else {
                order = Character.compare(a.charAt(i++), b.charAt(j++));
            }
            if (order != 0) {
                return order;
            }
        }
        int byRest = Integer.compare(a.length() - i, b.length() - j);
        return byRest != 0 ? byRest : a.compareTo(b);
    }

    private static boolean isDigit(String text, int at) {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    private static int skipZeros(String text, int at) {
        while (at < text.length() && text.charAt(at) == '0') {
            at++;
        }
        return at;
    }

    private static int skipDigits(String text, int at) {
        while (isDigit(text, at)) {
            at++;
        }
        return at;
    }
}
