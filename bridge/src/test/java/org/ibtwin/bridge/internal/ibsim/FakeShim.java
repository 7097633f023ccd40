package org.ibtwin.bridge.internal.ibsim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.ibtwin.bridge.internal.ibsim.UnixSocket.Received;
import org.ibtwin.wire.internal.Mad;

/** A client that lays out its messages by hand, and lets the server run whenever it would wait. */
final class FakeShim implements AutoCloseable {
    record Delivery(int status, Mad mad) {}

    private static final int MOST_ROUNDS = 200;

    final UnixSocket control = new UnixSocket();
    final UnixSocket data = new UnixSocket();
    private final IbsimServer server;
    private final int pid;

    FakeShim(IbsimServer server, int pid) {
        this.server = server;
        this.pid = pid;
        assertThat(control.bind(server.socketName() + ":ctl" + pid)).isTrue();
        assertThat(control.connect(server.socketName() + ":ctl")).isTrue();
        assertThat(data.bind(server.socketName() + ":in" + pid)).isTrue();
    }

    static byte[] controlMessage(int type, int argument, String host) {
        return ByteBuffer.allocate(80)
                .order(ByteOrder.nativeOrder())
                .putInt(0, 0xDEADBEEF)
                .putInt(8, type)
                .putInt(16, argument)
                .put(28, host.getBytes(UTF_8))
                .array();
    }

    static byte[] dataMessage(Mad mad, long length) {
        return ByteBuffer.allocate(288)
                .putShort(0, (short) 7)
                .putLong(24, length)
                .put(32, mad.toBytes())
                .array();
    }

    /** Returns the slot, or -1 if the server refuses. */
    int connect(String host) {
        ByteBuffer reply = ask(1, pid, host);
        if (reply.getInt(8) == 0) {
            return -1;
        }
        assertThat(data.connect(server.socketName() + ":out" + reply.getInt(16)))
                .isTrue();
        return reply.getInt(16);
    }

    ByteBuffer ask(int type, int argument, String host) {
        control.send(controlMessage(type, argument, host));
        return ByteBuffer.wrap(await(control)).order(ByteOrder.nativeOrder());
    }

    void send(Mad mad) {
        while (!data.send(dataMessage(mad, mad.length()))) {
            server.serve();
        }
    }

    Delivery receive() {
        byte[] bytes = await(data);
        assertThat(bytes).hasSize(288);
        ByteBuffer message = ByteBuffer.wrap(bytes);
        return new Delivery(message.getInt(16), Mad.of(Arrays.copyOfRange(bytes, 32, 32 + (int) message.getLong(24))));
    }

    /** Goes without a word, as a killed tool does. */
    @Override
    public void close() {
        control.close();
        data.close();
    }

    private byte[] await(UnixSocket socket) {
        for (int round = 0; round < MOST_ROUNDS; round++) {
            Received received = socket.receive();
            if (received != null) {
                return received.bytes();
            }
            server.await(round);
            server.serve();
        }
        throw new AssertionError("the server sent nothing");
    }
}
