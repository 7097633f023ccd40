package org.ibtwin.sim.internal.phy;

import java.util.TreeSet;

/** The physical layer's clock, and what is due by it. */
final class Agenda {
    private record Entry(long timePs, long order, Runnable action) {}

    private final TreeSet<Entry> entries = new TreeSet<>(
            (a, b) -> a.timePs != b.timePs ? Long.compare(a.timePs, b.timePs) : Long.compare(a.order, b.order));
    private long made;
    private long nowPs;

    long nowPs() {
        return nowPs;
    }

    long nextPs() {
        return entries.isEmpty() ? Mishaps.NEVER : entries.first().timePs();
    }

    /** Returns what calls it off. */
    Runnable after(long waitPs, Runnable action) {
        return at(nowPs + Math.min(waitPs, Mishaps.NEVER - nowPs), action);
    }

    Runnable at(long timePs, Runnable action) {
        Entry entry = new Entry(timePs, made++, action);
        entries.add(entry);
        return () -> entries.remove(entry);
    }

    void moveTo(long timePs) {
        nowPs = Math.max(nowPs, timePs);
    }

    /** What is due happens now and no earlier, since a line's past must not change once it may have been read. */
    void runDue() {
        while (nextPs() <= nowPs && nextPs() != Mishaps.NEVER) {
            entries.removeFirst().action().run();
        }
    }
}
