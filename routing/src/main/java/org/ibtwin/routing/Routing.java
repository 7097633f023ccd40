package org.ibtwin.routing;

import java.util.List;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Routes;

/** What {@link Router} computed, by which engine, and what it had to assume or leave out. */
public record Routing(Routes routes, RoutingEngine engine, List<Notice> notices) {
    public Routing {
        notices = List.copyOf(notices);
    }
}
