package org.ibtwin.twin.internal.emulation;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.ibtwin.bridge.internal.ibsim.SimulatedSubnet;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.internal.ManagementPlane;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.NodeInfo;
import org.ibtwin.wire.internal.PKeyTable;
import org.ibtwin.wire.internal.PathRecord;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.Struct;

/** Attaches the tools that connect to ports of the subnet. */
final class ToolPorts implements SimulatedSubnet {
    private static final Field SOURCE_GUID = new Field(PathRecord.SOURCE_GID.bitOffset() + Long.SIZE, Long.SIZE);

    private final ManagementPlane plane;
    private final NodeLookup lookup;
    private final Port usualPort;
    private final ToolProcesses processes;
    private final Consumer<Notice> notices;
    private final List<Tool> managers = new ArrayList<>();
    private long managersLastSetNanos = System.nanoTime();

    ToolPorts(
            ManagementPlane plane,
            NodeLookup lookup,
            Port usualPort,
            ToolProcesses processes,
            Consumer<Notice> notices) {
        this.plane = plane;
        this.lookup = lookup;
        this.usualPort = usualPort;
        this.processes = processes;
        this.notices = notices;
    }

    @Override
    public Optional<Attachment> attach(String host, int pid, Consumer<Datagram> inbox) {
        Optional<ProcessHandle> process = ProcessHandle.of(pid);
        process.ifPresent(processes::add);
        try {
            Port port = host.isEmpty() ? usualPort : Places.named(lookup, host);
            String program = process.map(Processes::name).orElse("a tool");
            return Optional.of(new Tool(program, plane.attach(port, false, inbox)));
        } catch (InputException unknown) {
            notices.accept(new Notice("unknown-sim-host", "SIM_HOST: " + unknown.getMessage()));
            return Optional.empty();
        }
    }

    /** Returns the tools that are subnet managers. */
    List<EmulationStatus.Manager> managers() {
        return managers.stream()
                .map(tool -> new EmulationStatus.Manager(tool.program, tool.place.port(), Optional.empty()))
                .toList();
    }

    boolean haveManagersRestedFor(Duration rest) {
        return managers.isEmpty() || System.nanoTime() - managersLastSetNanos >= rest.toNanos();
    }

    private final class Tool implements Attachment {
        private final String program;
        private final org.ibtwin.sim.internal.Attachment place;

        Tool(String program, org.ibtwin.sim.internal.Attachment place) {
            this.program = program;
            this.place = place;
        }

        @Override
        public Struct nodeInfo() {
            return plane.subnet().read(place.port(), NodeInfo.ID, 0);
        }

        @Override
        public Struct portInfo() {
            return plane.subnet().read(place.port(), PortInfo.ID, place.port().number());
        }

        @Override
        public Struct pkeys() {
            return plane.subnet().read(place.port(), PKeyTable.ID, 0);
        }

        @Override
        public void setManager(boolean isManager) {
            if (isManager && (portInfo().get(PortInfo.CAPABILITY_MASK) & PortInfo.CAP_IS_SM) != 0) {
                notices.accept(new Notice(
                        "two-managers-on-a-port",
                        place.port() + " has a subnet manager already, so " + program
                                + " will hear of nothing; give it another host with SIM_HOST"));
            }
            place.setManager(isManager);
            managers.remove(this);
            if (isManager) {
                managers.add(this);
                managersLastSetNanos = System.nanoTime();
            }
        }

        @Override
        public boolean send(Datagram datagram) {
            if (place.isManager() && datagram.mad().method() == MadMethod.SET) {
                managersLastSetNanos = System.nanoTime();
            }
            correctOwnGid(datagram.mad());
            return place.send(datagram) != ManagementPlane.Outcome.LOST;
        }

        @Override
        public void tableWasCut(int records) {
            // This one asks for all paths only to learn their service levels, and prints none of them.
            if (!program.equals("ibqueryerrors")) {
                notices.accept(new Notice(
                        "table-cut",
                        program + " gets only " + Listing.count(records, "record")
                                + " of a longer table, since libumad2sim passes no more; ask for single records"));
            }
        }

        @Override
        public void detach() {
            place.close();
            processes.tidy();
        }

        /**
         * The shim tells a tool that its port's GUID is the node's plus the port's number. Where no port has that GUID,
         * the tool's queries for paths from itself would find nothing.
         */
        private void correctOwnGid(Mad mad) {
            if (mad.managementClass() != MadClass.ADMINISTRATION
                    || mad.attribute() != PathRecord.LAYOUT.id()
                    || mad.isResponse()) {
                return;
            }
            Subnet subnet = plane.subnet();
            Port port = place.port();
            long invented = port.node().guid() + port.number();
            if (mad.data().getLong(SOURCE_GUID) == invented
                    && subnet.fabric().endPorts().stream().noneMatch(other -> subnet.guid(other) == invented)) {
                mad.data().set(SOURCE_GUID, subnet.guid(port));
            }
        }
    }
}
