package org.ibtwin.wire.internal;

import java.util.Arrays;

/**
 * A management datagram. It can be changed, so whoever sends one gives it up.
 *
 * <p>It keeps the length that it came with, but bytes up to 256 can always be read, as zeros: no accessor fails on
 * a short one.
 */
public final class Mad {
    public static final int BYTES = 256;
    public static final int HEADER_BYTES = 24;
    public static final int BASE_VERSION = 1;

    /** The size of the attribute in a subnet management packet (SMP). */
    public static final int SMP_DATA_BYTES = 64;

    /** The size of a packet that holds one MAD, from its LRH to its VCRC. */
    public static final int PACKET_BYTES = 290;

    private static final Field VERSION = new Field(0, 8);
    private static final Field CLASS = new Field(8, 8);
    private static final Field CLASS_VERSION = new Field(16, 8);
    private static final Field METHOD = new Field(24, 8);
    private static final Field STATUS = new Field(33, 15);
    private static final Field TRANSACTION_ID = new Field(64, 64);
    private static final Field ATTRIBUTE = new Field(128, 16);
    private static final Field MODIFIER = new Field(160, 32);
    private static final Field M_KEY = new Field(192, 64);
    private static final int DATA_OFFSET = 64;

    private final Struct bytes;
    private final int length;

    private Mad(byte[] padded, int length) {
        this.bytes = Struct.over(padded);
        this.length = length;
    }

    /** Copies bytes of any length. An administrator's answer may be shorter than 256 bytes, or longer. */
    public static Mad of(byte[] bytes) {
        return new Mad(Arrays.copyOf(bytes, Math.max(BYTES, bytes.length)), bytes.length);
    }

    /** Starts a request. One of the directed class has no hops yet: see {@link DirectedRoute#writeTo}. */
    public static Mad request(int managementClass, int method, int attribute, int modifier) {
        Mad mad = new Mad(new byte[BYTES], BYTES);
        mad.bytes
                .set(VERSION, BASE_VERSION)
                .set(CLASS, managementClass)
                .set(CLASS_VERSION, MadClass.version(managementClass))
                .set(METHOD, method)
                .set(ATTRIBUTE, attribute)
                .set(MODIFIER, modifier);
        return mad.isDirected() ? DirectedRoute.LOCAL.writeTo(mad) : mad;
    }

    /** Returns a copy that answers this request: with the answering method, this status, and heading back. */
    public Mad response(int status) {
        Mad response = copy().setMethod(MadMethod.answerTo(method())).setStatus(status);
        response.bytes.set(DirectedRoute.RETURNING, isDirected());
        return response;
    }

    public Mad copy() {
        return new Mad(bytes.toBytes(), length);
    }

    public int length() {
        return length;
    }

    /** Returns a copy of {@link #length()} bytes. */
    public byte[] toBytes() {
        return bytes.slice(0, length).toBytes();
    }

    /** Views all bytes, for the header fields of one class. */
    public Struct whole() {
        return bytes;
    }

    /** Views the attribute: 64 bytes of an SMP, an administrator's records, or 192 bytes of any other class. */
    public Struct data() {
        int offset = managementClass() == MadClass.ADMINISTRATION ? SaHeader.BYTES : DATA_OFFSET;
        return bytes.slice(offset, isSmp() ? SMP_DATA_BYTES : bytes.length() - offset);
    }

    public int baseVersion() {
        return bytes.get(VERSION);
    }

    public int managementClass() {
        return bytes.get(CLASS);
    }

    public boolean isDirected() {
        return managementClass() == MadClass.DIRECTED;
    }

    public boolean isSmp() {
        return isDirected() || managementClass() == MadClass.LID_ROUTED;
    }

    public int classVersion() {
        return bytes.get(CLASS_VERSION);
    }

    public int method() {
        return bytes.get(METHOD);
    }

    public Mad setMethod(int method) {
        bytes.set(METHOD, method);
        return this;
    }

    /** Tells whether this answers another MAD, as a trap's repression does too. */
    public boolean isResponse() {
        return (method() & MadMethod.RESPONSE_BIT) != 0 || method() == MadMethod.TRAP_REPRESS;
    }

    /** Returns the status without its top bit, which is the direction of a directed route. */
    public int status() {
        return bytes.get(STATUS);
    }

    public Mad setStatus(int status) {
        bytes.set(STATUS, status);
        return this;
    }

    public long transactionId() {
        return bytes.getLong(TRANSACTION_ID);
    }

    public Mad setTransactionId(long id) {
        bytes.set(TRANSACTION_ID, id);
        return this;
    }

    public int attribute() {
        return bytes.get(ATTRIBUTE);
    }

    public int modifier() {
        return bytes.get(MODIFIER);
    }

    /** Returns the M_Key of an SMP. */
    public long mKey() {
        return bytes.getLong(M_KEY);
    }

    public Mad setMKey(long key) {
        bytes.set(M_KEY, key);
        return this;
    }

    @Override
    public String toString() {
        return "class %02x method %02x attribute %04x modifier %x status %x id %x"
                .formatted(managementClass(), method(), attribute(), modifier(), status(), transactionId());
    }
}
