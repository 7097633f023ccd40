package org.ibtwin.workload;

/** A buffer cut into one chunk for each rank, as evenly as whole bytes allow. */
record Chunks(int count, long totalBytes) {
    long bytes(int chunk) {
        return totalBytes / count + (chunk < totalBytes % count ? 1 : 0);
    }
}
