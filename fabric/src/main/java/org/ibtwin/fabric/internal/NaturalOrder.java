package org.ibtwin.fabric.internal;

/** Orders names as people count: {@code node9} before {@code node10}. */
public final class NaturalOrder {
    private NaturalOrder() {}

    /** Compares runs of digits by value. Only equal strings compare as equal. */
    public static int compare(String a, String b) {
        int i = 0;
        int j = 0;
        while (i < a.length() && j < b.length()) {
            char x = a.charAt(i);
            char y = b.charAt(j);
            int order = x - y;
            if (isDigit(x) && isDigit(y)) {
                int aEnd = endOfDigits(a, i);
                int bEnd = endOfDigits(b, j);
                order = compareNumbers(a, i, aEnd, b, j, bEnd);
                i = aEnd;
                j = bEnd;
            } else {
                i++;
                j++;
            }
            if (order != 0) {
                return order;
            }
        }
        int byRest = Integer.compare(a.length() - i, b.length() - j);
        return byRest != 0 ? byRest : a.compareTo(b);
    }

    /** Goes digit by digit, as if the shorter number had zeros in front, so that no number is too long. */
    private static int compareNumbers(String a, int aStart, int aEnd, String b, int bStart, int bEnd) {
        for (int place = Math.max(aEnd - aStart, bEnd - bStart); place > 0; place--) {
            char x = aEnd - place < aStart ? '0' : a.charAt(aEnd - place);
            char y = bEnd - place < bStart ? '0' : b.charAt(bEnd - place);
            if (x != y) {
                return x - y;
            }
        }
        return 0;
    }

    private static int endOfDigits(String text, int at) {
        while (at < text.length() && isDigit(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
