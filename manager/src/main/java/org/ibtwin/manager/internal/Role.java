package org.ibtwin.manager.internal;

import java.util.Locale;
import org.ibtwin.wire.internal.SmInfo;

/** The state of a subnet manager, in the order of the codes in SMInfo. */
public enum Role {
    NOT_ACTIVE,
    DISCOVERING,
    STANDBY,
    MASTER;

    static Role of(int code) {
        return switch (code) {
            case SmInfo.STATE_DISCOVERING -> DISCOVERING;
            case SmInfo.STATE_STANDBY -> STANDBY;
            case SmInfo.STATE_MASTER -> MASTER;
            default -> NOT_ACTIVE;
        };
    }

    public int code() {
        return switch (this) {
            case NOT_ACTIVE -> SmInfo.STATE_NOT_ACTIVE;
            case DISCOVERING -> SmInfo.STATE_DISCOVERING;
            case STANDBY -> SmInfo.STATE_STANDBY;
            case MASTER -> SmInfo.STATE_MASTER;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
