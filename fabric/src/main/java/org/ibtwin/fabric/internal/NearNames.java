package org.ibtwin.fabric.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;

/** Suggests what a mistyped name may have meant. */
public final class NearNames {
    private static final int SHOWN = 3;
    private static final int MOST_CHOICES_SHOWN = 20;

    /** No name in a dump is longer, so the rest of a longer cell cannot change the order much. */
    private static final int COMPARED_CHARS = 64;

    private static final Pattern LEADING_ZEROS = Pattern.compile("(?<!\\d)0+(?=\\d)");

    private final List<String> names;

    public NearNames(Fabric fabric) {
        names = Stream.concat(
                        fabric.hosts().stream().map(Host::name),
                        fabric.nodes().stream().map(Node::name))
                .distinct()
                .toList();
    }

    /** Refuses a word that is none of the few that are allowed, and names the nearest of those. */
    public static InputException unknown(String word, String what, List<String> allowed) {
        String text = comparable(word);
        String nearest = allowed.stream()
                .min(Comparator.comparingInt(name -> slips(text, comparable(name))))
                .filter(name -> 2 * slips(text, comparable(name)) <= Math.max(text.length(), name.length()))
                .or(() -> allowed.stream()
                        .filter(name -> !text.isEmpty() && (name.contains(text) || text.contains(name)))
                        .findFirst())
                .map(name -> "did you mean '" + name + "'?")
                .orElse("write one of " + Listing.of(allowed, MOST_CHOICES_SHOWN));
        return new InputException("'" + word + "' is no " + what + "; " + nearest);
    }

    /** Lists the names that differ by leading zeros, or hold the text as one cut short does, or else need the fewest edits. */
    public String of(String wanted) {
        String text = comparable(wanted);
        List<String> nearest = names.stream()
                .map(name -> Map.entry(name, distance(text, comparable(name))))
                .sorted(Comparator.comparingInt(Map.Entry::getValue))
                .limit(SHOWN)
                .map(Map.Entry::getKey)
                .toList();
        return String.join(", ", nearest);
    }

    private static String comparable(String name) {
        return name.substring(0, Math.min(name.length(), COMPARED_CHARS)).toLowerCase(Locale.ROOT);
    }

    private static int distance(String text, String name) {
        if (unpadded(name).equals(unpadded(text))) {
            return -1;
        }
        return name.contains(text) ? 0 : editDistance(text, name);
    }

    private static String unpadded(String name) {
        return LEADING_ZEROS.matcher(name).replaceAll("");
    }

    /** The right letters in the wrong order count as one slip. */
    private static int slips(String text, String name) {
        boolean isShuffled = Arrays.equals(
                text.chars().sorted().toArray(), name.chars().sorted().toArray());
        return Math.min(editDistance(text, name), isShuffled ? 1 : Integer.MAX_VALUE);
    }

    private static int editDistance(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 0; i < a.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < b.length(); j++) {
                int replaced = diagonal + (a.charAt(i) == b.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, 1 + Math.min(row[j], row[j + 1]));
            }
        }
        return row[b.length()];
    }
}
