package org.ibtwin.app;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;

/**
 * The {@code twinctl} command. It only hands its words to the {@link ControlServer} of a running emulation, and loads
 * nothing else of ibtwin, so that it starts quickly.
 *
 * <p>The request is the working folder and the words, after their count. The answer is the exit status, and then
 * standard output and standard error, each after its length.
 */
final class Twinctl {
    private Twinctl() {}

    /** Returns a command that runs this class, on the JVM and class path of this process. */
    static List<String> command(Path socket) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                Twinctl.class.getName(),
                socket.toString());
    }

    /** Takes the socket, and then the user's words. */
    public static void main(String[] args) {
        try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(args[0]))) {
            DataOutputStream request = new DataOutputStream(Channels.newOutputStream(channel));
            request.writeUTF(System.getProperty("user.dir"));
            request.writeInt(args.length - 1);
            for (int i = 1; i < args.length; i++) {
                request.writeUTF(args[i]);
            }
            DataInputStream answer = new DataInputStream(Channels.newInputStream(channel));
            int status = answer.readInt();
            System.out.writeBytes(answer.readNBytes(answer.readInt()));
            System.err.writeBytes(answer.readNBytes(answer.readInt()));
            System.exit(status);
        } catch (IOException e) {
            System.err.println("ibtwin: error: the emulation does not answer: " + e);
            System.exit(ExitStatus.BAD_INPUT.code());
        }
    }
}
