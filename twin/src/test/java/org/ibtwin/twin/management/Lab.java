package org.ibtwin.twin.management;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.manager.internal.ManagerEvent;
import org.ibtwin.manager.internal.ManagerOptions;
import org.ibtwin.manager.internal.Role;
import org.ibtwin.manager.internal.SubnetManager;
import org.ibtwin.routing.verify.Verification;
import org.ibtwin.sim.internal.Attachment;
import org.ibtwin.sim.internal.ManagementPlane;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClient;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.PortState;
import org.jspecify.annotations.Nullable;

/** A simulated subnet with managers on it. What it asserts, it reads from the devices. */
final class Lab {
    static final ManagerOptions OPTIONS = ManagerOptions.defaults();

    final Subnet subnet;
    final ManagementPlane plane;
    final List<Hosted> managers = new ArrayList<>();

    /** A manager at a port, with all that it has told and sent. */
    final class Hosted implements MadClient {
        final List<ManagerEvent> events = new ArrayList<>();
        final List<Mad> sent = new ArrayList<>();
        final SubnetManager manager;
        final Port port;
        Consumer<Mad> onReceipt = _ -> {};
        private final Attachment attachment;

        private Hosted(Port port, ManagerOptions options) {
            this.port = port;
            this.manager = new SubnetManager(options, (nowPs, event) -> {
                events.add(event);
                log.add("%.6f s, %s: %s".formatted(nowPs / 1e12, port, event.text()));
            });
            this.attachment = plane.host(port, !options.dryRun(), this);
        }

        void kill() {
            attachment.close();
            managers.remove(this);
        }

        void forget() {
            events.clear();
            sent.clear();
        }

        <T extends ManagerEvent> List<T> events(Class<T> kind) {
            return events.stream().filter(kind::isInstance).map(kind::cast).toList();
        }

        List<String> problems() {
            return events(ManagerEvent.Problem.class).stream()
                    .map(problem -> problem.notice().code())
                    .toList();
        }

        List<Mad> sets() {
            return sent.stream().filter(mad -> mad.method() == MadMethod.SET).toList();
        }

        List<Mad> sets(int attribute) {
            return sets().stream().filter(mad -> mad.attribute() == attribute).toList();
        }

        @Override
        public void receive(long nowPs, Datagram datagram) {
            onReceipt.accept(datagram.mad());
            manager.receive(nowPs, datagram);
        }

        @Override
        public void wake(long nowPs) {
            manager.wake(nowPs);
        }

        @Override
        public @Nullable Datagram poll() {
            Datagram next = manager.poll();
            if (next != null) {
                sent.add(next.mad().copy());
            }
            return next;
        }

        @Override
        public long nextDeadlinePs() {
            return manager.nextDeadlinePs();
        }
    }

    private final List<String> log = new ArrayList<>();

    Lab(Subnet subnet) {
        this.subnet = subnet;
        this.plane = new ManagementPlane(subnet);
    }

    static Lab of(Fabric fabric) {
        return new Lab(Subnet.withoutLids(fabric));
    }

    static long picoseconds(double seconds) {
        return Math.round(seconds * 1e12);
    }

    Fabric fabric() {
        return subnet.fabric();
    }

    Port host(int index) {
        return fabric().hostPorts().get(index);
    }

    List<Link> switchLinks() {
        return fabric().links().stream().filter(Link::joinsSwitches).toList();
    }

    Hosted start(Port port, ManagerOptions options) {
        Hosted hosted = new Hosted(port, options);
        managers.add(hosted);
        return hosted;
    }

    /** Starts a manager at the first host, and lets it finish. */
    Hosted bringUp(ManagerOptions options) {
        Hosted hosted = start(host(0), options);
        run(5);
        return hosted;
    }

    void run(double seconds) {
        plane.runUntil(plane.nowPs() + picoseconds(seconds));
    }

    List<Integer> lids() {
        return fabric().endPorts().stream().map(subnet::lid).toList();
    }

    /** Returns each switch's unicast table in hex. */
    List<String> tables() {
        return fabric().switches().stream()
                .map(node -> HexFormat.of().formatHex(subnet.unicastTable(node)))
                .toList();
    }

    void note(String deed) {
        log.add("%.6f s: %s".formatted(plane.nowPs() / 1e12, deed));
    }

    String log() {
        return String.join("\n", log);
    }

    /** Asserts one master, which all ports know, unique LIDs, Active ports, and tables that verify. */
    Hosted assertSettled() {
        List<Hosted> masters = managers.stream()
                .filter(each -> each.manager.role() == Role.MASTER)
                .toList();
        assertThat(masters).as("masters").hasSize(1);
        Hosted master = masters.getFirst();
        List<Port> endPorts = fabric().endPorts().stream().filter(this::works).toList();
        assertThat(endPorts.stream().flatMap(this::lidsOf))
                .as("LIDs")
                .doesNotHaveDuplicates()
                .doesNotContain(Lids.NONE);
        assertThat(endPorts.stream().map(subnet::smLid)).as("SM LIDs").containsOnly(subnet.lid(master.port));
        assertThat(fabric().ports().stream().filter(this::works).filter(port -> subnet.state(port) != PortState.ACTIVE))
                .as("ports that are not Active")
                .isEmpty();
        Routes routes = master.manager.snapshot().orElseThrow().routes();
        Verification verification = Verification.of(Routes.onOneLane(subnet.snapshot()));
        assertThat(verification.faults()).as("faults in the tables").isEmpty();
        if (routes.virtualLanes() == 1) {
            assertThat(verification.creditLoops()).as("credit loops").isEmpty();
        }
        if (endPorts.size() == fabric().endPorts().size()) {
            assertThat(verification.unreachable().total())
                    .as("unreachable paths")
                    .isZero();
        }
        return master;
    }

    private Stream<Integer> lidsOf(Port port) {
        return IntStream.range(0, 1 << subnet.lmc(port)).mapToObj(offset -> subnet.lid(port) + offset);
    }

    private boolean works(Port port) {
        boolean isWired = port.isLinked()
                && !subnet.isCut(port.link())
                && !subnet.isFailed(port.peer().node());
        return !subnet.isFailed(port.node()) && (port.number() == 0 || isWired);
    }
}
