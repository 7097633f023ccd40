package org.ibtwin.bridge.internal.ibsim;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Mad;
import org.jspecify.annotations.Nullable;

/** A MAD and its addresses, as 288 big-endian bytes on a client's data socket. */
final class DataMessage {
    private static final int DESTINATION_LID = 0;
    private static final int SOURCE_LID = 4;
    private static final int DESTINATION_QP = 8;
    private static final int SOURCE_QP = 12;
    private static final int STATUS = 16;
    private static final int LENGTH = 24;
    private static final int MAD = 32;
    private static final int BYTES = MAD + Mad.BYTES;
    private static final int ETIMEDOUT = 110;

    private DataMessage() {}

    /** Returns null if the bytes do not hold at least the header of a MAD. */
    static @Nullable Datagram parse(byte[] bytes) {
        ByteBuffer message = ByteBuffer.wrap(bytes);
        long length = bytes.length == BYTES ? message.getLong(LENGTH) : 0;
        if (length < Mad.HEADER_BYTES || length > Mad.BYTES) {
            return null;
        }
        return new Datagram(
                message.getChar(SOURCE_LID),
                message.getChar(DESTINATION_LID),
                message.getInt(SOURCE_QP),
                message.getInt(DESTINATION_QP),
                Mad.of(Arrays.copyOfRange(bytes, MAD, MAD + (int) length)));
    }

    static byte[] encode(Datagram datagram) {
        Mad mad = datagram.mad();
        int length = Math.min(mad.length(), Mad.BYTES);
        return ByteBuffer.allocate(BYTES)
                .putChar(DESTINATION_LID, (char) datagram.destinationLid())
                .putChar(SOURCE_LID, (char) datagram.sourceLid())
                .putInt(DESTINATION_QP, datagram.destinationQp())
                .putInt(SOURCE_QP, datagram.sourceQp())
                .putLong(LENGTH, length)
                .put(MAD, mad.toBytes(), 0, length)
                .array();
    }

    /** Encodes a request as the kernel hands it back when no answer has come. */
    static byte[] timedOut(Datagram request) {
        return ByteBuffer.wrap(encode(request)).putInt(STATUS, ETIMEDOUT).array();
    }
}
