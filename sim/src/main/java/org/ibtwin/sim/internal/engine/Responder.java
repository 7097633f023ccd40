package org.ibtwin.sim.internal.engine;

/** The receiving end of a {@link Connection}. Only the destination's thread uses it. */
final class Responder {
    enum Verdict {
        NEXT,
        DUPLICATE,
        /** Something is missing before it, and the requester must be told. */
        FIRST_AFTER_GAP,
        AFTER_GAP
    }

    private long expectedPsn;
    private boolean hasReportedGap;

    Verdict take(int psn) {
        int ahead = Psn.ahead(psn, expectedPsn);
        if (ahead == 0) {
            expectedPsn++;
            hasReportedGap = false;
            return Verdict.NEXT;
        }
        if (ahead < 0) {
            return Verdict.DUPLICATE;
        }
        Verdict verdict = hasReportedGap ? Verdict.AFTER_GAP : Verdict.FIRST_AFTER_GAP;
        hasReportedGap = true;
        return verdict;
    }

    long expectedPsn() {
        return expectedPsn;
    }
}
