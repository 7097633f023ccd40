package org.ibtwin.manager.internal;

/**
 * The management key of all ports. With a key other than 0, a port drops Sets that do not carry it.
 *
 * @param protection what a Get without the key may read: 0 everything, 1 all but the key, 2 and 3 nothing
 * @param leaseSeconds how long after a wrong key a port waits for the right one before it drops its protection; 0 is
 *     for ever
 */
public record MKey(long key, int protection, int leaseSeconds) {
    public static final MKey NONE = new MKey(0, 0, 0);

    public MKey {
        ManagerOptions.requireRange("the M_Key protection level", protection, 0, 3);
        ManagerOptions.requireRange("the M_Key lease in seconds", leaseSeconds, 0, 0xFFFF);
    }
}
