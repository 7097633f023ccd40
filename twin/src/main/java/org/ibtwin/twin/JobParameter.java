package org.ibtwin.twin;

import java.util.Locale;

/** What a user can set on a {@link Job}. Not every workload takes each. */
enum JobParameter {
    SIZE,
    LOAD,
    DURATION,
    DISTANCE,
    SEED;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
