package org.ibtwin.manager.internal;

import java.time.Duration;

/**
 * How a {@link Collector} asks.
 *
 * @param madsPerSecond the most that it sends, repeats included
 * @param mKey the subnet's M_Key, or 0
 */
public record CollectorOptions(int madsPerSecond, long mKey) {
    public static final int USUAL_MADS_PER_SECOND = 2000;
    private static final int MOST_MADS_PER_SECOND = 1_000_000;

    /** SMPs have no flow control, and the subnet's manager must find room beside ours. */
    private static final int WINDOW = 4;

    public CollectorOptions {
        ManagerOptions.requireRange("the number of MADs a second", madsPerSecond, 1, MOST_MADS_PER_SECOND);
    }

    public Duration timeout() {
        return asManager().timeout();
    }

    ManagerOptions asManager() {
        return ManagerOptions.defaults().withWindow(WINDOW).withMKey(new MKey(mKey, 0, 0));
    }
}
