package org.ibtwin.health.internal.diagnosis;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibtwin.fabric.Port;

/** Gathers what the detectors find. All faults of one link become one suspect, led by the worst. */
final class Suspects {
    private final Set<Suspect> all = new LinkedHashSet<>();
    private final Map<Port, Suspect> byLinkEnd = new HashMap<>();

    void add(Suspect suspect) {
        Suspect rival = suspect.kind.isOfLink() ? byLinkEnd.get(suspect.ports.getFirst()) : null;
        if (rival != null && Suspect.WORST_FIRST.compare(rival, suspect) <= 0) {
            rival.absorb(suspect);
            return;
        }
        if (rival != null) {
            suspect.absorb(rival);
            all.remove(rival);
        }
        all.add(suspect);
        if (suspect.kind.isOfLink()) {
            suspect.ports.forEach(end -> byLinkEnd.put(end, suspect));
        }
    }

    /** Returns what is held against the link at a port, or whatever that was folded into. */
    Optional<Suspect> atLink(Port end) {
        return Optional.ofNullable(byLinkEnd.get(end));
    }

    /** As {@link #atLink}, but only a warning or an error. */
    Optional<Suspect> faultAt(Port end) {
        return atLink(end).filter(Suspect::isFault);
    }

    /** Has a suspect answer for the link at a port, in place of any that did so far. */
    void blame(Suspect source, Port end) {
        atLink(end).filter(former -> former.kind.isOfLink()).ifPresent(all::remove);
        byLinkEnd.put(end, source);
    }

    List<Suspect> worstFirst() {
        return all.stream().sorted(Suspect.WORST_FIRST).toList();
    }
}
