package org.ibtwin.app;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Lets SIGTERM and Ctrl-C stop some work in good order: the process lives on until this is closed. */
final class Termination implements AutoCloseable {
    /** Routing a large subnet cannot be broken off. */
    private static final int PATIENCE_SECONDS = 10;

    private final CountDownLatch closed = new CountDownLatch(1);

    /** @param isSuccess whether a signal is the usual way for this work to end, so that the status should be 0 */
    void onSignal(Runnable stop, boolean isSuccess) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            boolean isSignal = closed.getCount() > 0;
            stop.run();
            if (awaitClosing() && isSignal && isSuccess) {
                Runtime.getRuntime().halt(ExitStatus.SUCCESS.code());
            }
        }));
    }

    @Override
    public void close() {
        closed.countDown();
    }

    private boolean awaitClosing() {
        try {
            return closed.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException _) {
            return false;
        }
    }
}
