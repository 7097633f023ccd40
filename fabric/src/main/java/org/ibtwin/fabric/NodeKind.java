package org.ibtwin.fabric;

/** What a node is. */
public enum NodeKind {
    SWITCH,
    /** A host's channel adapter. */
    ADAPTER,
    /** The in-network reduction (SHARP) unit of a switch. It is routed to like an adapter, but is no host. */
    AGGREGATION_NODE,
    ROUTER
}
