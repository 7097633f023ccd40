package org.ibtwin.sim.internal.engine;

import org.ibtwin.wire.internal.Syndrome;

/** The receiving half of a reliable connection: it takes requests in order, and says what is missing. */
abstract class Responder {
    long expectedPsn;

    /** After one NAK it is silent until the packet that it asked for has come. */
    private boolean hasRefused;

    /** Does what the awaited packet asks, and moves {@link #expectedPsn} past it. Returns an ACK's syndrome, or a NAK's. */
    abstract int execute(long nowPs, int packet, AdapterPort port);

    abstract void answer(long nowPs, int packet, AdapterPort port, int syndrome, long psn);

    /** Keeps a packet that has come too early, or returns false. */
    boolean keep(long nowPs, int packet, AdapterPort port) {
        return false;
    }

    /** Hears of a request that has been done before. */
    void repeat(long nowPs, int packet, AdapterPort port) {
        acknowledgeIfAsked(nowPs, packet, port);
    }

    final void receive(long nowPs, int packet, AdapterPort port) {
        int ahead = Psn.ahead(port.packets.psn(packet), expectedPsn);
        if (ahead == 0) {
            int syndrome = execute(nowPs, packet, port);
            hasRefused = syndrome != Syndrome.ACK;
            if (hasRefused) {
                answer(nowPs, packet, port, syndrome, expectedPsn);
            } else {
                acknowledgeIfAsked(nowPs, packet, port);
            }
        } else if (ahead < 0) {
            repeat(nowPs, packet, port);
        } else if (!keep(nowPs, packet, port)) {
            refuseOnce(nowPs, packet, port);
        }
    }

    private void refuseOnce(long nowPs, int packet, AdapterPort port) {
        if (!hasRefused) {
            hasRefused = true;
            answer(nowPs, packet, port, Syndrome.SEQUENCE_ERROR, expectedPsn);
        }
    }

    private void acknowledgeIfAsked(long nowPs, int packet, AdapterPort port) {
        if (port.packets.has(packet, Packets.ACK_REQUEST)) {
            answer(nowPs, packet, port, Syndrome.ACK, expectedPsn - 1);
        }
    }
}
