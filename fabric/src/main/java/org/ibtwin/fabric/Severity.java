package org.ibtwin.fabric;

import java.util.Locale;

/** How much a {@link Finding} matters, worst first. */
public enum Severity {
    /** Traffic fails or can fail, or the fabric is not what it was meant to be. */
    ERROR,
    /** Costs bandwidth or resilience, or looks like a fault but may be meant. */
    WARNING,
    /** Worth knowing. */
    INFO;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
