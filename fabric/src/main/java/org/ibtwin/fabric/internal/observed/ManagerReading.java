package org.ibtwin.fabric.internal.observed;

/** A subnet manager, at the port that it runs on. */
public record ManagerReading(PortRef port, State state, int priority) {
    /** In the order of SMInfo's codes. */
    public enum State {
        NOT_ACTIVE,
        DISCOVERING,
        STANDBY,
        MASTER
    }
}
