package org.ibtwin.health.internal.diagnosis;

import java.util.Locale;

/** How well the evidence bears a cause out, best first. These are grades, and no probabilities. */
public enum Confidence {
    /** It was seen directly, or the counters rose while they were watched. */
    HIGH,
    /** It is the likeliest reading of the evidence, whose age or source is open. */
    MEDIUM,
    /** A harmless story fits too. */
    LOW;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
