package org.ibtwin.sim.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.ibtwin.fabric.Port;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClient;
import org.jspecify.annotations.Nullable;

/** Who is attached where. */
final class Clients {
    private final Subnet subnet;
    private final Map<Integer, Attachment> byNumber = new LinkedHashMap<>();
    private final Map<Attachment, MadClient> hosted = new LinkedHashMap<>();
    private int lastNumber;

    Clients(Subnet subnet) {
        this.subnet = subnet;
    }

    /** Numbers come round as late as can be, so that a dead client's responses reach nobody. */
    Attachment add(ManagementPlane plane, Port port, Consumer<Datagram> inbox) {
        if (byNumber.size() == Attachment.MAX_NUMBER) {
            throw new IllegalStateException("a subnet takes " + Attachment.MAX_NUMBER + " clients");
        }
        do {
            lastNumber = lastNumber % Attachment.MAX_NUMBER + 1;
        } while (byNumber.containsKey(lastNumber));
        Attachment attachment = new Attachment(plane, lastNumber, subnet.endPort(port).port, inbox);
        byNumber.put(lastNumber, attachment);
        return attachment;
    }

    void remove(Attachment attachment) {
        byNumber.remove(attachment.number(), attachment);
        hosted.remove(attachment);
        updateRole(attachment.port());
    }

    boolean contains(Attachment attachment) {
        return attachment.equals(byNumber.get(attachment.number()));
    }

    /** Returns the clients that live in simulated time, in the order of their coming. */
    Map<Attachment, MadClient> hosted() {
        return hosted;
    }

    @Nullable
    Attachment requester(Port arrival, Mad response) {
        Attachment attachment = byNumber.get(Attachment.requester(response));
        return attachment != null && isAt(attachment, arrival) ? attachment : null;
    }

    /** Returns the manager at a port. If several claim to be, it is the one that came first. */
    @Nullable
    Attachment manager(Port arrival) {
        return byNumber.values().stream()
                .filter(attachment -> attachment.isManager() && isAt(attachment, arrival))
                .findFirst()
                .orElse(null);
    }

    /** Makes a port's IsSM bit tell the truth. */
    void updateRole(Port endPort) {
        LivePort live = subnet.live(endPort);
        boolean hasManager = manager(endPort) != null;
        if (live.hasManager != hasManager) {
            live.hasManager = hasManager;
            subnet.traps().capabilitiesChanged(live);
        }
    }

    private boolean isAt(Attachment attachment, Port arrival) {
        return attachment.port().equals(subnet.endPort(arrival).port);
    }
}
