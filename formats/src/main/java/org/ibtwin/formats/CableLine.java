package org.ibtwin.formats;

import org.ibtwin.fabric.LinkRate;
import org.jspecify.annotations.Nullable;

/**
 * A line that gives a cable, seen from its near end.
 *
 * @param mayBeCut the file ends here, and a longer line could have given another rate
 */
record CableLine(
        int number, CableEnd near, CableEnd far, @Nullable LinkRate rate, boolean mayBeCut) {}
