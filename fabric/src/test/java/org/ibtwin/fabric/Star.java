package org.ibtwin.fabric;

/** One switch, with GUID 0x100 and LID 1, and whatever a test hangs on it. */
final class Star {
    static final LinkRate RATE = LinkRate.parse("4xEDR");

    final FabricBuilder builder = Fabric.builder();
    final NodeBuilder hub =
            builder.addNode(NodeKind.SWITCH, 0x100, "MF0;hub:MQM8700/U1", 200).lid(0, 1, 0);
    private int used;

    static Fabric of(String... descriptions) {
        Star star = new Star();
        for (String description : descriptions) {
            star.adapter(description);
        }
        return star.build();
    }

    /** Adapter n has GUID n * 0x1000 and two ports. The first has the next GUID, LID 10 * n, and the hub's port n. */
    NodeBuilder adapter(String description) {
        used++;
        NodeBuilder adapter = builder.addNode(NodeKind.ADAPTER, used * 0x1000L, description, 2)
                .portGuid(1, used * 0x1000L + 1)
                .lid(1, 10 * used, 0);
        builder.connect(hub, used, adapter, 1, RATE);
        return adapter;
    }

    Fabric build() {
        return builder.build();
    }
}
