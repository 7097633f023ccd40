package org.ibtwin.twin.internal.sm;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;

/** The configured roots that a sweep did not find among the switches. */
final class UnknownRoots {
    private static final int SHOWN = 3;

    private UnknownRoots() {}

    static Optional<Notice> notice(Collection<Long> rootGuids, Set<Long> switchGuids) {
        List<String> strangers = rootGuids.stream()
                .filter(guid -> !switchGuids.contains(guid))
                .map(Guids::format)
                .sorted()
                .toList();
        String message = "these roots are no switches of the subnet: " + Listing.of(strangers, SHOWN);
        return strangers.isEmpty()
                ? Optional.empty()
                : Optional.of(new Notice("unknown-root", message).withItems(strangers));
    }
}
