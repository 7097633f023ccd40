package org.ibtwin.bridge.internal.ibsim;

import java.util.function.IntConsumer;
import org.ibtwin.wire.internal.ClassPortInfo;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.SaHeader;
import org.ibtwin.wire.internal.SaTable;

/**
 * The shim's buffer is too short for a MAD: in place of the last 32 bytes, a tool reads whatever lies in its heap. This
 * changes answers so that tools show less, and never show that.
 */
final class ShimBuffer {
    private ShimBuffer() {}

    /** Returns an answer that is safe to pass on, and tells how many records are left if it has cut a table. */
    static Mad fit(Mad answer, IntConsumer whenCut) {
        if (answer.managementClass() == MadClass.PERFORMANCE && answer.attribute() == ClassPortInfo.ID) {
            hideExtendedErrorCounters(answer);
        }
        Mad fitted = SaTable.cutForShim(answer);
        if (fitted.length() < answer.length()) {
            whenCut.accept(
                    (fitted.length() - SaHeader.BYTES) / (answer.whole().get(SaHeader.RECORD_WORDS) * Long.BYTES));
        }
        return fitted;
    }

    /** The 64-bit VL15Dropped and PortXmitWait lie in the lost bytes, so tools must read the plain counters. */
    private static void hideExtendedErrorCounters(Mad classPortInfo) {
        int capabilities = classPortInfo.data().get(ClassPortInfo.CAPABILITY_MASK2);
        classPortInfo
                .data()
                .set(ClassPortInfo.CAPABILITY_MASK2, capabilities & ~ClassPortInfo.CAP2_EXTENDED_ERROR_COUNTERS);
    }
}
