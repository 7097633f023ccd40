package org.ibtwin.sim.internal.flow;

/** Something to do once the rates have settled, and only once however often it is asked for. */
final class Review implements Runnable {
    private final FairShares shares;
    private final Runnable action;
    private boolean isDue;

    Review(FairShares shares, Runnable action) {
        this.shares = shares;
        this.action = action;
    }

    void request() {
        if (!isDue) {
            isDue = true;
            shares.whenSettled(this);
        }
    }

    @Override
    public void run() {
        isDue = false;
        action.run();
    }
}
