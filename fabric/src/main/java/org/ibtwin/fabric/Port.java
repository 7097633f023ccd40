package org.ibtwin.fabric;

import org.jspecify.annotations.Nullable;

/** One port of a {@link Node}. Ports compare by identity. */
public final class Port {
    private final Node node;
    private final int number;
    private final int index;
    private final long guid;
    private final int lid;
    private final int lmc;
    private final String label;
    private @Nullable Link link; // Set once, while the fabric is being built.

    Port(Node node, int number, int index, NodeBuilder draft) {
        NodeBuilder.PortDraft address = draft.addressOf(number);
        this.node = node;
        this.number = number;
        this.index = index;
        this.guid = address.guid;
        this.lid = address.lid;
        this.lmc = address.lmc;
        this.label = draft.port(number).label;
    }

    /** Copies a port for a copy of its node, with another address and no link yet. */
    Port(Node node, Port original, int lid, int lmc) {
        this.node = node;
        this.number = original.number;
        this.index = original.index;
        this.guid = original.guid;
        this.lid = lid;
        this.lmc = lmc;
        this.label = original.label;
    }

    void plug(Link link) {
        this.link = link;
    }

    public Node node() {
        return node;
    }

    public int number() {
        return number;
    }

    /** Returns the position in {@link Fabric#ports()}. The ports of a node are consecutive there. */
    public int index() {
        return index;
    }

    /** Returns the port GUID, or 0 if unknown. All ports of a switch share that of port 0. */
    public long guid() {
        return guid;
    }

    /** Returns the base LID as the source gave it, valid or not. All ports of a switch share that of port 0. */
    public int lid() {
        return lid;
    }

    public int lmc() {
        return lmc;
    }

    /** Returns how many consecutive LIDs the port owns. */
    public int lidCount() {
        return 1 << lmc;
    }

    /** Returns what is printed on the chassis, such as {@code 1/16/2}, or "" if unknown. */
    public String label() {
        return label;
    }

    public boolean isLinked() {
        return link != null;
    }

    /** Returns the link of a port that {@link #isLinked()}. */
    public Link link() {
        if (link == null) {
            throw new IllegalStateException(this + " has no link");
        }
        return link;
    }

    /** Returns the far end of a port that {@link #isLinked()}. */
    public Port peer() {
        Link cable = link();
        return cable.a().index == index ? cable.b() : cable.a();
    }

    /** Returns {@code NODE:PORT}. */
    @Override
    public String toString() {
        return node.name() + ":" + number;
    }
}
