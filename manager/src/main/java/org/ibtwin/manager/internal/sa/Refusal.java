package org.ibtwin.manager.internal.sa;

/** Ends the work on a request, which is then answered with a status. */
final class Refusal extends Exception {
    private final int status;

    Refusal(int status) {
        super(null, null, false, false);
        this.status = status;
    }

    static void unless(boolean condition, int status) throws Refusal {
        if (!condition) {
            throw new Refusal(status);
        }
    }

    int status() {
        return status;
    }
}
