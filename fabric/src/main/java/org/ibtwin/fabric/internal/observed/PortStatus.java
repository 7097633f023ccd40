package org.ibtwin.fabric.internal.observed;

/** A port's logical and physical state in one. */
public enum PortStatus {
    /** Switched off by an administrator. */
    DISABLED,
    /** No link: no cable, no peer, or one that does not train. */
    DOWN,
    /** The link is up, but no subnet manager has configured it. */
    INITIALIZING,
    ARMED,
    ACTIVE;

    public boolean isLinkUp() {
        return compareTo(INITIALIZING) >= 0;
    }
}
