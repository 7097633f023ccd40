package org.ibtwin.manager.internal;

import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.DirectedRoute;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;

/** The agent that a {@link Request} goes to. */
sealed interface Recipient {
    int managementClass();

    Datagram address(Mad mad, long mKey);

    /** The subnet management agent at the end of a route. */
    record Directed(DirectedRoute route) implements Recipient {
        @Override
        public int managementClass() {
            return MadClass.DIRECTED;
        }

        @Override
        public Datagram address(Mad mad, long mKey) {
            return Datagram.along(route, mad.setMKey(mKey));
        }
    }

    /** A performance agent, which only the forwarding tables lead to. It takes no M_Key. */
    record Performance(int lid) implements Recipient {
        @Override
        public int managementClass() {
            return MadClass.PERFORMANCE;
        }

        @Override
        public Datagram address(Mad mad, long mKey) {
            return Datagram.to(lid, mad);
        }
    }
}
