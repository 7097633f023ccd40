package org.ibtwin.health.internal;

import java.util.List;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;

/** Names places in findings, for someone who has to find them in a rack. */
public final class Places {
    private static final int SHOWN = 6;

    private Places() {}

    /** Returns {@code NODE:PORT}, with the label on the chassis where it is known. Port 0 is the switch itself. */
    public static String port(Port port) {
        if (port.number() == 0) {
            return port.node().name();
        }
        return port.label().isEmpty() ? port.toString() : port + " (" + port.label() + ")";
    }

    public static String ports(List<Port> ports) {
        return some(ports.stream().map(Places::port).toList());
    }

    public static String some(List<?> things) {
        return Listing.of(things, SHOWN);
    }

    public static String cable(Port a, Port b) {
        return port(a) + " <-> " + port(b);
    }

    /** Returns both ends, that on a switch first. */
    public static List<Port> ends(Link link) {
        return link.a().node().isSwitch() ? List.of(link.a(), link.b()) : List.of(link.b(), link.a());
    }
}
