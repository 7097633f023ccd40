package org.ibtwin.app;

import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.Quantities;

/**
 * Has an idle core set up the JDK's decimals and number formats while the options are read. A short run feels that
 * work, and the ahead-of-time cache cannot hold it.
 */
final class HeadStart implements Runnable {
    private HeadStart() {}

    static void begin() {
        Thread.ofPlatform().name("ibtwin-head-start").daemon().start(new HeadStart());
    }

    @Override
    public void run() {
        Listing.count(0, Quantities.formatNumber(0));
    }
}
