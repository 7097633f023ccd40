package org.ibtwin.bridge.internal.ibsim;

import java.util.Optional;
import org.ibtwin.wire.internal.Datagram;

/** Lets the fuzzer reach the decoders of what the tools' shim sends, without a socket. */
public final class ShimMessages {
    private ShimMessages() {}

    public static byte[] encode(Datagram datagram) {
        return DataMessage.encode(datagram);
    }

    public static Optional<Datagram> data(byte[] bytes) {
        return Optional.ofNullable(DataMessage.parse(bytes));
    }

    public static Optional<String> connectingHost(byte[] bytes) {
        return Optional.ofNullable(ControlMessage.parse(bytes)).map(ControlMessage::host);
    }
}
