package org.ibtwin.twin.internal.emulation;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.ibtwin.fabric.Port;
import org.ibtwin.manager.internal.ManagerEvent;

/** Tells a manager's work to someone who is learning. Each kind of step is introduced the first time it occurs. */
final class Explainer {
    private static final double PS_PER_MS = 1e9;

    private final Port port;
    private final Consumer<String> lines;
    private final Set<Class<?>> introduced = new HashSet<>();

    Explainer(Port port, Consumer<String> lines) {
        this.port = port;
        this.lines = lines;
    }

    void tell(long nowPs, ManagerEvent event) {
        if (event instanceof ManagerEvent.LidsChanged || event instanceof ManagerEvent.Problem) {
            return;
        }
        if (introduced.add(event.getClass())) {
            introduction(event).lines().forEach(lines);
        }
        lines.accept(String.format(Locale.ROOT, "%12.3f ms  %s", nowPs / PS_PER_MS, event.text()));
    }

    private String introduction(ManagerEvent event) {
        return switch (event) {
            case ManagerEvent.SweepStarted _ -> """
                    A fabric has just been switched on. Its links have trained and are in the state Init, in which
                    they carry only subnet management packets (SMPs). Its switches have empty tables. A subnet manager
                    now sweeps it, from %s. The times are simulated.
                    """.formatted(port);
            case ManagerEvent.Discovered _ -> """

                    Discovery. No address works yet, so each SMP lists the ports by which it is to leave each switch:
                    a directed route. The manager asks its neighbour for NodeInfo and PortInfo, and then looks behind
                    each port that has a link. A GUID that it has seen before shows a second way to the same node.
                    Try: smpquery -D nodeinfo 0,1    ibnetdiscover
                    """;
            case ManagerEvent.LidsAssigned _ -> """

                    Addresses. Packets are routed by 16-bit local identifiers (LIDs): one for each switch, and one for
                    each port of a host. A port keeps the LID that it has if that is valid and no other port has it.
                    Try: ibstat    ibswitches
                    """;
            case ManagerEvent.Routed _ -> """

                    Routes. For each switch and each LID, the manager picks one output port. It spreads the LIDs over
                    the links, and avoids cycles of links that could wait for each other's buffers for ever.
                    Try: ibtracert LID LID
                    """;
            case ManagerEvent.TablesWritten _ -> """

                    Tables. One SMP sets a block of 64 entries in a switch's forwarding table, or 32 of a port's
                    partition keys (P_Keys). Later sweeps write only the blocks that have changed.
                    Try: ibroute LID    smpquery pkeys LID
                    """;
            case ManagerEvent.PortsActivated _ -> """

                    Activation. Each port is told its LID, the manager's LID, its MTU and its virtual lanes. Both ends
                    of a link go to Armed, in which they accept data, and only then to Active, in which they send it.
                    Try: iblinkinfo    sminfo    twinctl link-down NODE:PORT
                    """;
            case ManagerEvent.TrapReceived _ -> """

                    Traps. A node tells the manager of news without being asked. Trap 128 says that a switch has
                    gained or lost a link, and trap 144 that a port has changed, as when a manager starts there.
                    """;
            default -> "";
        };
    }
}
