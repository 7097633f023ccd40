package org.ibtwin.bench;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Prints results as the rows of a Markdown table, each as soon as it is known. */
final class Row {
    private Row() {}

    static void printHeader() {
        System.out.println("| Case | ibtwin | Peer | Times as fast |\n|---|---|---|---|");
    }

    /** Prints two timings of the same work. */
    static void print(String name, Timing ours, String peer, @Nullable Timing theirs) {
        if (theirs == null) {
            print(name, ours.toString());
        } else {
            print(name, ours.toString(), peer + " " + theirs, theirs.seconds() / ours.seconds());
        }
    }

    static void print(String name, String ours) {
        System.out.println("| " + name + " | " + ours + " | | |");
    }

    static void print(String name, String ours, String theirs, double ratio) {
        System.out.printf(Locale.ROOT, "| %s | %s | %s | %.1f |%n", name, ours, theirs, ratio);
    }
}
