package org.ibtwin.twin.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ibtwin.fabric.Notice;

/** The notes of several runs of the same traffic. Each run words them a little differently, so a kind is told once. */
public final class RunNotices {
    private final List<Notice> notices = new ArrayList<>();
    private final Set<String> codes = new HashSet<>();

    /** Adds those of a run that are of a kind which no earlier run had. */
    public void add(List<Notice> ofRun) {
        ofRun.stream().filter(notice -> !codes.contains(notice.code())).forEach(notices::add);
        ofRun.forEach(notice -> codes.add(notice.code()));
    }

    public List<Notice> all() {
        return List.copyOf(notices);
    }
}
