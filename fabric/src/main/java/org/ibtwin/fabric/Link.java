package org.ibtwin.fabric;

/** A cable, or a trace inside a chassis, between two ports. Links compare by identity. */
public final class Link {
    private final int index;
    private final Port a;
    private final Port b;
    private final LinkRate rate;
    private final LinkSpec measured;

    private Link(int index, Port a, Port b, LinkRate rate, LinkSpec measured) {
        this.index = index;
        this.a = a;
        this.b = b;
        this.rate = rate;
        this.measured = measured;
    }

    /** Makes a link, and plugs it into both ports. */
    static Link plug(int index, Port a, Port b, LinkRate rate, LinkSpec measured) {
        Link link = new Link(index, a, b, rate, measured);
        a.plug(link);
        b.plug(link);
        return link;
    }

    /** Returns the position in {@link Fabric#links()}. */
    public int index() {
        return index;
    }

    /** Returns the end with the lower port index. */
    public Port a() {
        return a;
    }

    public Port b() {
        return b;
    }

    public LinkRate rate() {
        return rate;
    }

    /** Returns what was measured of the real cable and its signal. A plain dump tells none of it. */
    public LinkSpec measured() {
        return measured;
    }

    public boolean joinsSwitches() {
        return a.node().isSwitch() && b.node().isSwitch();
    }

    /** Tells whether it can be pulled, which the link inside a switch to its aggregation node cannot. */
    public boolean isCable() {
        return a.node().kind() != NodeKind.AGGREGATION_NODE && b.node().kind() != NodeKind.AGGREGATION_NODE;
    }

    @Override
    public String toString() {
        return a + " <-> " + b;
    }
}
