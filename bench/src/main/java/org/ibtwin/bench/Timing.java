package org.ibtwin.bench;

import java.util.Locale;

/** How long something took, and its process's peak resident memory; 0 where that is not known. */
record Timing(double seconds, long peakBytes) {
    @Override
    public String toString() {
        String time = String.format(Locale.ROOT, "%.2f s", seconds);
        return peakBytes == 0 ? time : String.format(Locale.ROOT, "%s, %,d MB", time, peakBytes / 1_000_000);
    }
}
