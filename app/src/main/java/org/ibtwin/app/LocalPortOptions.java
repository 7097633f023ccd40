package org.ibtwin.app;

import org.ibtwin.bridge.internal.umad.PortChoice;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import picocli.CommandLine.Option;

/** Which port of this machine leads to the subnet. */
final class LocalPortOptions {
    @Option(
            names = {"-C", "--device"},
            paramLabel = "NAME",
            description = "The device, such as mlx5_0. The default is the first with a link.")
    String device = "";

    @Option(
            names = {"-P", "--port"},
            paramLabel = "N",
            description = "The number of its port.")
    int port;

    /** @param configuredGuid that of the port to take if the options name none, or 0 */
    PortChoice choice(long configuredGuid) {
        if (port < 0 || port > Node.MAX_PORTS) {
            throw new InputException("--port is 1 to " + Node.MAX_PORTS + ", not " + port);
        }
        return new PortChoice(device, port, device.isEmpty() && port == 0 ? configuredGuid : 0);
    }
}
