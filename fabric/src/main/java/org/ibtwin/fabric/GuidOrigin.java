package org.ibtwin.fabric;

/** Where a node's GUID came from, which decides how the node can be matched with one from another file. */
public enum GuidOrigin {
    /** The source gave the node GUID. */
    NODE,
    /** The source gave only a port GUID, so each port of the real adapter is a node of its own. */
    PORT,
    /** The source gave none. The GUID is derived from the name, and matching goes by name. */
    NAME
}
