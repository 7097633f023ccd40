package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.Severity.ERROR;
import static org.ibtwin.fabric.Severity.INFO;
import static org.ibtwin.fabric.Severity.WARNING;

import java.util.Comparator;
import org.ibtwin.fabric.Severity;

/** How bad something is, and how sure that is. */
record Verdict(Severity severity, Confidence confidence) implements Comparable<Verdict> {
    private static final Comparator<Verdict> WORST_FIRST =
            Comparator.comparing(Verdict::severity).thenComparing(Verdict::confidence);

    static Verdict error(Confidence confidence) {
        return new Verdict(ERROR, confidence);
    }

    static Verdict warning(Confidence confidence) {
        return new Verdict(WARNING, confidence);
    }

    static Verdict info(Confidence confidence) {
        return new Verdict(INFO, confidence);
    }

    @Override
    public int compareTo(Verdict other) {
        return WORST_FIRST.compare(this, other);
    }
}
