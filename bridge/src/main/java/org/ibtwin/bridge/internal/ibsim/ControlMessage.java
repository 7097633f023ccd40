package org.ibtwin.bridge.internal.ibsim;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.ibtwin.wire.internal.NodeInfo;
import org.ibtwin.wire.internal.Struct;
import org.jspecify.annotations.Nullable;

/** A request on the control socket. Its reply is the same 80 bytes, with other data. Integers are in host order. */
final class ControlMessage {
    static final int CONNECT = 1;
    static final int DISCONNECT = 2;
    static final int VENDOR = 4;
    static final int NODE_INFO = 7;
    static final int PORT_INFO = 8;
    static final int SET_MANAGER = 9;
    static final int PKEYS = 10;

    private static final int BYTES = 80;
    private static final int MAGIC = 0xDEADBEEF;
    private static final int REFUSED = 0;
    private static final int TYPE = 8;
    private static final int DATA = 16;
    private static final int DATA_BYTES = BYTES - DATA;
    private static final int HOST = DATA + 12;
    private static final int HOST_BYTES = 32;

    private final ByteBuffer bytes;

    private ControlMessage(byte[] bytes) {
        this.bytes = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }

    /** Returns null if this is no control message. */
    static @Nullable ControlMessage parse(byte[] bytes) {
        ControlMessage message = new ControlMessage(bytes);
        return bytes.length == BYTES && message.bytes.getInt(0) == MAGIC ? message : null;
    }

    int type() {
        return bytes.getInt(TYPE);
    }

    /** Returns the number in the names of a connecting client's sockets, or the flag of {@link #SET_MANAGER}. */
    int argument() {
        return bytes.getInt(DATA);
    }

    /** Returns the {@code SIM_HOST} of a connecting client. */
    String host() {
        return new String(bytes.array(), HOST, HOST_BYTES, UTF_8).split("\0", 2)[0];
    }

    byte[] acknowledgement() {
        return bytes.array();
    }

    byte[] refusal() {
        return bytes.putInt(TYPE, REFUSED).array();
    }

    /** Leaves the host's name as it came, since the client prints a warning about any other. */
    byte[] grant(int slot) {
        return bytes.putInt(DATA, slot).array();
    }

    byte[] reply(Struct attribute) {
        return bytes.put(DATA, Arrays.copyOf(attribute.toBytes(), DATA_BYTES)).array();
    }

    /** No firmware version is known, so that stays 0. */
    byte[] vendorReply(Struct nodeInfo) {
        return bytes.put(DATA, new byte[DATA_BYTES])
                .position(DATA)
                .putInt(nodeInfo.get(NodeInfo.VENDOR_ID))
                .putInt(nodeInfo.get(NodeInfo.DEVICE_ID))
                .putInt(nodeInfo.get(NodeInfo.REVISION))
                .array();
    }
}
