package org.ibtwin.sim.internal;

import java.util.function.Consumer;
import org.ibtwin.fabric.Port;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.Mad;

/**
 * A client's place at a port. Several may share a port, so, like a driver, it puts its own number in the top 16 bits of
 * the transaction id of each request, and gives the client's bits back in the response.
 */
public final class Attachment implements AutoCloseable {
    private static final Field CLIENT_BITS = new Field(64, 16);
    static final int MAX_NUMBER = 0xFFFF;

    private final ManagementPlane plane;
    private final int number;
    private final Port port;
    private final Consumer<Datagram> inbox;
    private boolean isManager;
    private int clientsOwnBits;

    Attachment(ManagementPlane plane, int number, Port port, Consumer<Datagram> inbox) {
        this.plane = plane;
        this.number = number;
        this.port = port;
        this.inbox = inbox;
    }

    /** Returns the end port: for a switch, port 0. */
    public Port port() {
        return port;
    }

    public boolean isManager() {
        return isManager;
    }

    /** Takes or gives up the IsSM role, with which a client gets the port's SMInfo, traps and SA requests. */
    public void setManager(boolean isManager) {
        this.isManager = isManager;
        plane.clients().updateRole(port);
    }

    /**
     * Sends a datagram in no simulated time, for a client that lives in wall-clock time. The answer of an agent, or of a
     * hosted client that answers at once, is in the inbox when this returns.
     */
    public ManagementPlane.Outcome send(Datagram datagram) {
        return plane.sendAtOnce(this, datagram);
    }

    /** Kills the client: it hears nothing more, and its port stops being a manager's. What it has sent still arrives. */
    @Override
    public void close() {
        plane.clients().remove(this);
    }

    int number() {
        return number;
    }

    static int requester(Mad response) {
        return response.whole().get(CLIENT_BITS);
    }

    Datagram signed(Datagram datagram) {
        if (datagram.mad().isResponse()) {
            return datagram;
        }
        Mad mad = datagram.mad().copy();
        clientsOwnBits = mad.whole().get(CLIENT_BITS);
        mad.whole().set(CLIENT_BITS, number);
        return datagram.with(mad);
    }

    void deliver(Datagram datagram) {
        if (datagram.mad().isResponse()) {
            datagram.mad().whole().set(CLIENT_BITS, clientsOwnBits);
        }
        inbox.accept(datagram);
    }
}
