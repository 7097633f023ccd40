package org.ibtwin.app;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Device;
import org.ibtwin.twin.internal.emulation.Emulation;

/** Runs the commands that {@link Twinctl} sends. The folder of its socket keeps other users out. */
final class ControlServer implements AutoCloseable {
    private final Emulation emulation;
    private final ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);

    ControlServer(Emulation emulation, Path socket) throws IOException {
        this.emulation = emulation;
        listener.bind(UnixDomainSocketAddress.of(socket));
        Thread.ofPlatform().daemon().name("ibtwin-control").start(this::acceptAll);
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void acceptAll() {
        try {
            while (listener.isOpen()) {
                SocketChannel channel = listener.accept();
                Thread.ofPlatform().daemon().start(() -> serve(channel));
            }
        } catch (IOException _) {
            // The listener was closed.
        }
    }

    private void serve(SocketChannel channel) {
        try (channel) {
            DataInputStream request = new DataInputStream(Channels.newInputStream(channel));
            Path folder = Path.of(request.readUTF());
            List<String> words = new ArrayList<>();
            for (int count = request.readInt(); count > 0; count--) {
                words.add(request.readUTF());
            }
            Thread worker = Thread.ofPlatform().daemon().start(() -> answer(channel, folder, words));
            // This returns when the caller has gone, perhaps in the middle of a wait.
            int _ = request.read();
            worker.interrupt();
        } catch (IOException _) {
            // The caller has gone.
        }
    }

    private void answer(SocketChannel channel, Path folder, List<String> words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(InputStream.nullInputStream(), out, Device.FILE, err, Device.FILE);
        ExitStatus status = Main.guarded(console, () -> Verbs.dispatch(emulation, folder, console, words));
        try {
            DataOutputStream answer = new DataOutputStream(Channels.newOutputStream(channel));
            answer.writeInt(status.code());
            for (ByteArrayOutputStream stream : List.of(out, err)) {
                answer.writeInt(stream.size());
                stream.writeTo(answer);
            }
        } catch (IOException _) {
            // The caller has gone.
        }
    }
}
