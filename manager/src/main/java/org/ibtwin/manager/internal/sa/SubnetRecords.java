package org.ibtwin.manager.internal.sa;

import static org.ibtwin.wire.internal.SaRecords.LID;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.manager.internal.ManagerInfo;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.NodeDescription;
import org.ibtwin.wire.internal.SaHeader;
import org.ibtwin.wire.internal.SaLayout;
import org.ibtwin.wire.internal.SaRecords;
import org.ibtwin.wire.internal.SmInfo;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.UnicastTable;

/** Finds the records that describe the subnet, for one query. M_Keys and SM_Keys read as 0. */
final class SubnetRecords {
    /** All tables of a large subnet would take the manager's memory. */
    private static final int MOST_TABLE_BLOCKS = 1 << 18;

    private final Directory directory;
    private final Query query;

    SubnetRecords(Directory directory, Query query) {
        this.directory = directory;
        this.query = query;
    }

    List<Struct> nodes() {
        return matching(endPorts().map(this::nodeRecord));
    }

    List<Struct> ports() {
        boolean atLeast = (query.mad().modifier() & SaRecords.MODIFIER_AT_LEAST_CAPABILITIES) != 0;
        return physicalPorts()
                .flatMap(this::portRecord)
                .filter(record -> query.agreesApartFrom(
                        record, LID, SaRecords.PORT_OPTIONS, SaRecords.PORT_CAPABILITIES, SaRecords.PORT_CAPABILITIES2))
                .filter(record -> hasCapabilities(record, SaRecords.PORT_CAPABILITIES, atLeast))
                .filter(record -> hasCapabilities(record, SaRecords.PORT_CAPABILITIES2, atLeast))
                .toList();
    }

    List<Struct> switches() {
        return matching(switchPorts()
                .map(port -> wrap(port, directory.snapshot().switchInfo(port.node()))));
    }

    List<Struct> unicastTables() throws Refusal {
        int blocks = directory.routes().tables().topLid() / UnicastTable.ENTRIES + 1;
        int[] wanted = IntStream.range(0, blocks)
                .filter(block -> query.getOr(SaRecords.TABLE_BLOCK, block) == block)
                .toArray();
        Refusal.unless(switchPorts().count() * wanted.length <= MOST_TABLE_BLOCKS, SaHeader.STATUS_NO_RESOURCES);
        return matching(switchPorts()
                .flatMap(port -> IntStream.of(wanted).mapToObj(block -> tableRecord(port, block))));
    }

    List<Struct> managers() {
        return matching(endPorts()
                .flatMap(port -> directory.snapshot().managers().stream()
                        .filter(manager -> manager.portGuid() == port.guid())
                        .map(manager -> managerRecord(port, manager))));
    }

    List<Struct> links() {
        return physicalPorts()
                .filter(port -> port.isLinked() && directory.sees(query.requester(), port.peer()))
                .filter(port -> Directory.owns(
                        port.peer(),
                        query.getOr(SaRecords.LINK_TO_LID, port.peer().lid())))
                .map(port -> start(port)
                        .set(SaRecords.LINK_FROM_PORT, port.number())
                        .set(SaRecords.LINK_TO_PORT, port.peer().number())
                        .set(SaRecords.LINK_TO_LID, port.peer().lid()))
                .filter(record -> query.agreesApartFrom(record, LID, SaRecords.LINK_TO_LID))
                .toList();
    }

    /** Any of a port's LIDs finds its records, so the LID is matched here and not by value. */
    private Stream<Port> endPorts() {
        List<Port> named =
                query.has(LID) ? directory.withLid(query.get(LID)).stream().toList() : directory.endPorts();
        return named.stream().filter(port -> directory.sees(query.requester(), port));
    }

    private Stream<Port> switchPorts() {
        return endPorts().filter(port -> port.node().isSwitch());
    }

    private Stream<Port> physicalPorts() {
        return endPorts().flatMap(port -> port.node().isSwitch() ? port.node().ports().stream() : Stream.of(port));
    }

    private List<Struct> matching(Stream<Struct> records) {
        return records.filter(record -> query.agreesApartFrom(record, LID)).toList();
    }

    private boolean hasCapabilities(Struct record, Field component, boolean atLeast) {
        int wanted = query.getOr(component, record.get(component));
        return (record.get(component) & (atLeast ? wanted : -1)) == wanted;
    }

    private Struct nodeRecord(Port port) {
        Struct record = wrap(port, directory.snapshot().nodeInfo(port));
        NodeDescription.write(
                SaLayout.bytesOf(record, SaRecords.NODE_DESCRIPTION),
                port.node().description());
        return record;
    }

    private Stream<Struct> portRecord(Port port) {
        return directory.snapshot().portInfo(port).stream()
                .map(info -> wrap(port, info).set(SaRecords.PORT_NUMBER, port.number()));
    }

    private Struct managerRecord(Port port, ManagerInfo manager) {
        return wrap(port, manager.toSmInfo().set(SmInfo.SM_KEY, 0));
    }

    private Struct tableRecord(Port port, int block) {
        ForwardingTables tables = directory.routes().tables();
        byte[] entries = new byte[UnicastTable.ENTRIES];
        for (int entry = 0; entry < entries.length; entry++) {
            entries[entry] = (byte) tables.port(port.node().switchIndex(), block * entries.length + entry);
        }
        Struct record = start(port).set(SaRecords.TABLE_BLOCK, block);
        SaLayout.bytesOf(record, SaRecords.TABLE_ENTRIES).put(Struct.over(entries));
        return record;
    }

    private Struct wrap(Port port, Struct attribute) {
        Struct record = start(port);
        Struct room = SaRecords.wrapped(record);
        room.put(attribute.slice(0, Math.min(attribute.length(), room.length())));
        return record;
    }

    private Struct start(Port port) {
        return query.layout().newRecord().set(LID, port.lid());
    }
}
