package org.ibtwin.sim.internal.host;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a {@link HostLinkEnd}. The queues that have work get equal shares of its time.
 *
 * <p>So one clock tells how far they all have come: it runs n times slower than time while n are busy. A mark is a
 * reading of that clock.
 *
 * <p>Short work is booked whole instead, while no queue is busy. Its end is then known at once, which is far quicker.
 */
final class SharedDirection {
    /** No more is booked ahead, and so nothing waits longer for its share. */
    static final long MOST_BOOKED_PS = 4_000_000;

    private static final long UNFINISHED = -1;

    private final List<Queue> busy = new ArrayList<>(1);

    /** All time before this is booked or shared out. */
    private long sincePs;

    private long markThen;

    /** The first at which any work ends. */
    private long nextMark = Long.MAX_VALUE;

    /** The time that a message takes of this direction. */
    static final class Work {
        private final long endMark;
        private long endPs = UNFINISHED;
        private @Nullable Work next;

        private Work(long endMark) {
            this.endMark = endMark;
        }
    }

    /** Work that is done in order. */
    final class Queue {
        private @Nullable Work first;
        private @Nullable Work last;
        private long lastMark;

        Work add(long nowPs, long takesPs) {
            if (canBook(nowPs, takesPs)) {
                Work booked = new Work(markThen);
                booked.endPs = book(nowPs, takesPs);
                return booked;
            }
            Work work = new Work((first == null ? join(nowPs) : lastMark) + takesPs);
            if (first == null) {
                first = work;
                nextMark = Math.min(nextMark, work.endMark);
            } else {
                Objects.requireNonNull(last).next = work;
            }
            last = work;
            lastMark = work.endMark;
            return work;
        }

        /** Returns when work has ended, or will unless more is added meanwhile. */
        long endPs(Work work) {
            if (work.endPs != UNFINISHED) {
                return work.endPs;
            }
            long endPs = sincePs;
            for (int i = 0; i < busy.size(); i++) {
                endPs += Math.min(busy.get(i).lastMark, work.endMark) - markThen;
            }
            return endPs;
        }

        /** Returns the present mark. It is rounded up, so that no work ends before it has come. */
        private long join(long nowPs) {
            if (busy.isEmpty()) {
                sincePs = Math.max(sincePs, nowPs);
            } else if (nowPs > sincePs) {
                goTo(markThen + Math.ceilDiv(nowPs - sincePs, busy.size()));
            }
            busy.add(this);
            return markThen;
        }

        /** Returns the first work that is left. */
        private @Nullable Work finishDue() {
            while (first != null && first.endMark == markThen) {
                first.endPs = sincePs;
                first = first.next;
            }
            return first;
        }
    }

    boolean canBook(long nowPs, long takesPs) {
        finishUntil(nowPs);
        return busy.isEmpty() && Math.max(0, sincePs - nowPs) + takesPs <= MOST_BOOKED_PS;
    }

    /** Returns when the work ends. */
    long book(long nowPs, long takesPs) {
        sincePs = Math.max(sincePs, nowPs) + takesPs;
        return sincePs;
    }

    private void finishUntil(long nowPs) {
        while (!busy.isEmpty() && sincePs + (nextMark - markThen) * busy.size() <= nowPs) {
            goTo(nextMark);
            nextMark = Long.MAX_VALUE;
            for (int i = busy.size() - 1; i >= 0; i--) {
                Work left = busy.get(i).finishDue();
                if (left != null) {
                    nextMark = Math.min(nextMark, left.endMark);
                } else {
                    busy.remove(i);
                }
            }
        }
    }

    private void goTo(long mark) {
        sincePs += (mark - markThen) * busy.size();
        markThen = mark;
    }
}
