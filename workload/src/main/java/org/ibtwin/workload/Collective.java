package org.ibtwin.workload;

/**
 * What nccl-tests needs to turn a collective's time into bandwidth.
 *
 * @param bytes the size of each rank's buffer
 * @param busFactor how often each byte of that buffer must cross a rank's link
 */
public record Collective(long bytes, double busFactor) {
    public double algorithmGbps(long timePs) {
        return timePs == 0 ? 0 : bytes * 8e3 / timePs;
    }

    /** Returns the bandwidth that can be held against the link rate, whatever the number of ranks. */
    public double busGbps(long timePs) {
        return algorithmGbps(timePs) * busFactor;
    }
}
