package org.ibtwin.wire.internal;

/** The logical state of a port. SMPs pass from Init on; all other packets need Active. */
public enum PortState {
    DOWN,
    INIT,
    ARMED,
    ACTIVE;

    /** Reads a code. "Active, deferred" is Active, and an unknown code is Down. */
    public static PortState of(int code) {
        return switch (code) {
            case 2 -> INIT;
            case 3 -> ARMED;
            case 4, 5 -> ACTIVE;
            default -> DOWN;
        };
    }

    public int code() {
        return switch (this) {
            case DOWN -> 1;
            case INIT -> 2;
            case ARMED -> 3;
            case ACTIVE -> 4;
        };
    }
}
