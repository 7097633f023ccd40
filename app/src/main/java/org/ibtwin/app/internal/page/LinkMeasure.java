package org.ibtwin.app.internal.page;

import java.util.Locale;

/** What the map can colour links by. */
public enum LinkMeasure {
    SPEED,
    HEALTH,
    ROUTE_LOAD,
    UTILISATION,
    BLOCKING,
    PARTITION;

    public String route() {
        return "/api/links/" + this;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
