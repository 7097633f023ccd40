package org.ibtwin.fabric;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm's notation for many hosts, such as {@code login,rack[1-2]n[01-16,20]}. */
public final class HostList {
    /** The most names that a list may stand for, which is five times what a subnet can hold. */
    public static final int MAX_NAMES = 250_000;

    private static final int MAX_NAME_LENGTH = 255;
    private static final int MAX_DIGITS = 18;
    private static final Pattern RANGE = Pattern.compile("\\s*(\\d{1,18})(?:-(\\d{1,18}))?\\s*");

    private final String text;
    private int at;

    private HostList(String text) {
        this.text = text;
    }

    /**
     * Returns the names in the order written. Commas and line ends separate them; spaces within a name are kept.
     *
     * @throws InputException if the list is malformed, or stands for more than {@link #MAX_NAMES}
     */
    public static List<String> expand(String list) {
        return new HostList(list).names();
    }

    /** Writes names as a list that expands to them in the same order. Sort them first for the shortest list. */
    public static String compress(List<String> names) {
        StringJoiner list = new StringJoiner(",");
        for (int start = 0; start < names.size(); ) {
            String prefix = prefix(names.get(start));
            List<String> numbers = new ArrayList<>();
            for (String name : names.subList(start, names.size())) {
                if (name.equals(prefix) || !prefix(name).equals(prefix)) {
                    break;
                }
                numbers.add(name.substring(prefix.length()));
            }
            list.add(numbers.size() > 1 ? prefix + ranges(numbers) : names.get(start));
            start += Math.max(1, numbers.size());
        }
        return list.toString();
    }

    private static String prefix(String name) {
        int end = name.length();
        while (end > Math.max(0, name.length() - MAX_DIGITS)
                && name.charAt(end - 1) >= '0'
                && name.charAt(end - 1) <= '9') {
            end--;
        }
        return name.substring(0, end);
    }

    private static String ranges(List<String> numbers) {
        StringJoiner ranges = new StringJoiner(",", "[", "]");
        for (int start = 0; start < numbers.size(); ) {
            String first = numbers.get(start);
            int end = start + 1;
            while (end < numbers.size()
                    && numbers.get(end).equals(padded(Long.parseLong(first) + end - start, first))) {
                end++;
            }
            ranges.add(end - start == 1 ? first : first + "-" + numbers.get(end - 1));
            start = end;
        }
        return ranges.toString();
    }

    /** The first number of a range sets the width of all. */
    private static String padded(long number, String first) {
        String digits = Long.toString(number);
        return "0".repeat(Math.max(0, first.length() - digits.length())) + digits;
    }

    private List<String> names() {
        List<String> names = new ArrayList<>();
        for (; at < text.length(); at++) {
            item().stream().map(String::strip).filter(name -> !name.isEmpty()).forEach(names::add);
            requireFew(names.size());
        }
        return List.copyOf(names);
    }

    private List<String> item() {
        List<String> names = List.of("");
        while (at < text.length() && text.charAt(at) != ',' && text.charAt(at) != '\n') {
            List<String> endings = text.charAt(at) == '[' ? numbers() : List.of(literal());
            requireFew((long) names.size() * endings.size());
            names = names.stream()
                    .flatMap(name -> endings.stream().map(ending -> join(name, ending)))
                    .toList();
        }
        return names;
    }

    private String join(String name, String ending) {
        if (name.length() + ending.length() > MAX_NAME_LENGTH) {
            throw malformed("a name is longer than " + MAX_NAME_LENGTH + " characters");
        }
        return name + ending;
    }

    private String literal() {
        int start = at;
        for (; at < text.length() && "[,\n".indexOf(text.charAt(at)) < 0; at++) {
            if (text.charAt(at) == ']') {
                throw malformed("a ']' has no '['");
            }
        }
        return text.substring(start, at);
    }

    private List<String> numbers() {
        int close = text.indexOf(']', at);
        if (close < 0) {
            throw malformed("a '[' has no ']'");
        }
        List<String> numbers = new ArrayList<>();
        for (String range : text.substring(at + 1, close).split(",", -1)) {
            addRange(range, numbers);
        }
        at = close + 1;
        return numbers;
    }

    private void addRange(String range, List<String> numbers) {
        Matcher ends = RANGE.matcher(range);
        if (!ends.matches()) {
            throw malformed("'" + range + "' is neither a number nor a range");
        }
        long first = Long.parseLong(ends.group(1));
        long last = ends.group(2) == null ? first : Long.parseLong(ends.group(2));
        if (last < first) {
            throw malformed("the range " + range + " runs backwards");
        }
        requireFew(numbers.size() + last - first + 1);
        for (long number = first; number <= last; number++) {
            numbers.add(padded(number, ends.group(1)));
        }
    }

    private void requireFew(long names) {
        if (names > MAX_NAMES) {
            throw malformed("it stands for more than " + MAX_NAMES + " names");
        }
    }

    private InputException malformed(String problem) {
        return new InputException("host list '" + text + "': " + problem + "; write one such as node[01-16,20],login");
    }
}
