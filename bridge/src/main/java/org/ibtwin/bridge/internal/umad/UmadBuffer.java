package org.ibtwin.bridge.internal.umad;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import org.ibtwin.wire.internal.Mad;

/** What libibumad sends and receives: a header with the far end's address, and then the MAD. It grows as needed. */
final class UmadBuffer {
    private static final int STATUS_OFFSET = 4;
    private static final int QP_OFFSET = 20;
    private static final int Q_KEY_OFFSET = 24;
    private static final int LID_OFFSET = 28;

    /** The service level, path bits, global route and P_Key index fill the rest of the header. */
    private static final int PATH_OFFSET = 30;

    private static final int GENERAL_SERVICES_Q_KEY = 0x8001_0000;
    private static final ValueLayout.OfInt NETWORK_INT = JAVA_INT.withOrder(ByteOrder.BIG_ENDIAN);
    private static final ValueLayout.OfShort NETWORK_SHORT = JAVA_SHORT.withOrder(ByteOrder.BIG_ENDIAN);

    private final int headerBytes;
    private MemorySegment memory;

    UmadBuffer(int headerBytes) {
        this.headerBytes = headerBytes;
        this.memory = allocate(Mad.BYTES);
    }

    MemorySegment memory() {
        return memory;
    }

    int madCapacity() {
        return (int) memory.byteSize() - headerBytes;
    }

    /** Makes room for a MAD. The content may be lost. */
    void reserve(int madBytes) {
        if (madBytes > madCapacity()) {
            memory = allocate(madBytes);
        }
    }

    /** Tells whether this is a request of ours that has come back, since nobody answered it. */
    boolean hasFailed() {
        return memory.get(JAVA_INT, STATUS_OFFSET) != 0;
    }

    int lid() {
        return Short.toUnsignedInt(memory.get(NETWORK_SHORT, LID_OFFSET));
    }

    int qp() {
        return memory.get(NETWORK_INT, QP_OFFSET);
    }

    byte[] path() {
        return memory.asSlice(PATH_OFFSET, headerBytes - PATH_OFFSET).toArray(JAVA_BYTE);
    }

    /** Returns the path with service level 0 and the port's first P_Key. */
    byte[] plainPath() {
        return new byte[headerBytes - PATH_OFFSET];
    }

    Mad mad(int madBytes) {
        byte[] bytes = new byte[madBytes];
        MemorySegment.copy(memory, JAVA_BYTE, headerBytes, bytes, 0, madBytes);
        return Mad.of(bytes);
    }

    void put(int lid, int qp, byte[] path, Mad mad) {
        reserve(mad.length());
        memory.set(NETWORK_INT, QP_OFFSET, qp);
        memory.set(NETWORK_INT, Q_KEY_OFFSET, qp == 0 ? 0 : GENERAL_SERVICES_Q_KEY);
        memory.set(NETWORK_SHORT, LID_OFFSET, (short) lid);
        MemorySegment.copy(path, 0, memory, JAVA_BYTE, PATH_OFFSET, path.length);
        MemorySegment.copy(mad.toBytes(), 0, memory, JAVA_BYTE, headerBytes, mad.length());
    }

    private MemorySegment allocate(int madBytes) {
        return Arena.ofAuto().allocate((long) headerBytes + madBytes, Long.BYTES);
    }
}
