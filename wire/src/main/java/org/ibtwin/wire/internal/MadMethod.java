package org.ibtwin.wire.internal;

/** The methods of a MAD. */
public final class MadMethod {
    public static final int GET = 0x01;
    public static final int SET = 0x02;
    public static final int SEND = 0x03;
    public static final int TRAP = 0x05;
    public static final int REPORT = 0x06;
    public static final int TRAP_REPRESS = 0x07;
    public static final int GET_TABLE = 0x12;
    public static final int DELETE = 0x15;
    public static final int RESPONSE_BIT = 0x80;
    public static final int GET_RESPONSE = 0x81;

    private MadMethod() {}

    public static int answerTo(int method) {
        return switch (method) {
            case SET -> GET_RESPONSE;
            case TRAP -> TRAP_REPRESS;
            default -> method | RESPONSE_BIT;
        };
    }
}
