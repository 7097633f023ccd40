package org.ibtwin.bridge.internal.ibsim;

import java.util.Optional;
import java.util.function.Consumer;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Struct;

/** What an {@link IbsimServer} serves. It is called only on the thread that calls the server. */
@FunctionalInterface
public interface SimulatedSubnet {
    /**
     * Gives a tool a port, or refuses it.
     *
     * @param host the tool's {@code SIM_HOST}, or "" if it has none
     * @param inbox takes the answers to its requests and, while it is a manager, the requests of others
     */
    Optional<Attachment> attach(String host, int pid, Consumer<Datagram> inbox);

    /** One tool's use of a port. Several tools may share the port. */
    interface Attachment {
        Struct nodeInfo();

        Struct portInfo();

        /** Returns the first block of the port's P_Key table. */
        Struct pkeys();

        /** Tells that the tool has taken or given up the role of subnet manager. */
        void setManager(boolean isManager);

        /** Returns false if it is already known that no answer will come. */
        boolean send(Datagram datagram);

        /** Tells that the tool was given only the first records of an administrator's table. */
        void tableWasCut(int records);

        void detach();
    }
}
