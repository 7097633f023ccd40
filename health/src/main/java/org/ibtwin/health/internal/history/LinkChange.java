package org.ibtwin.health.internal.history;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.observed.Places;
import org.ibtwin.fabric.internal.observed.PortRef;

/**
 * A link that went, came, or trained to another rate. A cable that was moved is one that went and one that came.
 *
 * @param before the link in the earlier fabric, unless it is new
 * @param after the link in the later fabric, unless it is gone
 */
public record LinkChange(Optional<Link> before, Optional<Link> after) {
    /** Returns the links that are gone or changed, and then the new ones. */
    public static List<LinkChange> between(Fabric earlier, Fabric later) {
        Places places = new Places(later);
        Set<Link> unmatched = new LinkedHashSet<>(later.links());
        List<LinkChange> changes = new ArrayList<>();
        for (Link link : earlier.links()) {
            Optional<Port> far = places.find(PortRef.of(link.b()));
            Optional<Link> now = places.find(PortRef.of(link.a()))
                    .filter(near -> near.isLinked() && far.equals(Optional.of(near.peer())))
                    .map(Port::link);
            now.ifPresent(unmatched::remove);
            if (now.filter(same -> same.rate().equals(link.rate())).isEmpty()) {
                changes.add(new LinkChange(Optional.of(link), now));
            }
        }
        unmatched.forEach(link -> changes.add(new LinkChange(Optional.empty(), Optional.of(link))));
        return changes;
    }
}
