package org.ibtwin.formats.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.Notice;

/** Gathers what was skipped or assumed into one notice for each kind, however often that kind occurs. */
public final class Notices {
    private static final int CASES_SHOWN = 5;

    private final Map<String, Group> groups = new LinkedHashMap<>();

    private static final class Group {
        final String heading;
        final List<String> cases = new ArrayList<>();
        long count;

        Group(String heading) {
            this.heading = heading;
        }

        String message() {
            if (cases.isEmpty()) {
                return heading;
            }
            List<String> shown = cases.stream().limit(CASES_SHOWN).toList();
            long others = count - shown.size();
            return heading + ": " + String.join("; ", shown) + (others > 0 ? "; and " + others + " more" : "");
        }
    }

    /** Notes something that needs saying only once. {@code place} is a file, or {@code file:line}. */
    public void add(String code, String place, String problem) {
        group(code, place, problem);
    }

    /** Notes one case of a problem. The first case of each code gives the notice its place and wording. */
    public void add(String code, String place, String problem, String thisCase) {
        Group group = group(code, place, problem);
        if (group.count++ < Limits.MAX_ITEMS_PER_NOTICE) {
            group.cases.add(thisCase);
        }
    }

    /** Takes over the notices of another file, so that a folder too gets one for each kind. */
    public void addAll(Notices other) {
        other.groups.forEach((code, theirs) -> {
            Group ours = groups.computeIfAbsent(code, _ -> new Group(theirs.heading));
            int room = Limits.MAX_ITEMS_PER_NOTICE - ours.cases.size();
            theirs.cases.stream().limit(room).forEach(ours.cases::add);
            ours.count += theirs.count;
        });
    }

    public List<Notice> toList() {
        List<Notice> notices = new ArrayList<>();
        for (Map.Entry<String, Group> entry : groups.entrySet()) {
            notices.add(new Notice(entry.getKey(), entry.getValue().message()).withItems(entry.getValue().cases));
        }
        return List.copyOf(notices);
    }

    private Group group(String code, String place, String problem) {
        return groups.computeIfAbsent(code, _ -> new Group(place + ": " + problem));
    }
}
