package org.ibtwin.formats.internal.observed;

import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.ManagerReading;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.Signal;
import org.ibtwin.formats.internal.UnreadableLineException;

/** What the tables of a {@code .db_csv} mean. They may come in any order, and any may be missing. */
final class Database {
    private static final int MAX_LID = 0xFFFF;
    private static final int MAX_VENDOR = 0xFFFFFF;
    private static final int MAX_WORD = 0xFFFF;
    private static final int FULL_MEMBER = 0x8000;
    private static final int MAX_PRIORITY = 15;
    private static final int MOST_CELSIUS = 200;
    private static final Set<String> PLACE_COLUMNS = Set.of("nodeguid", "portguid", "portnumber", "portnum");

    private final Session session;
    private final Readings readings;
    private final Wiring wiring;
    private final Map<String, Consumer<Row>> tables = Map.ofEntries(
            Map.entry("RUN_INFO", this::takeRun),
            Map.entry("NODES", this::takeNode),
            Map.entry("SWITCHES", this::takeSwitch),
            Map.entry("PORTS", this::takePort),
            Map.entry("PORT_HIERARCHY_INFO", this::takeLabel),
            Map.entry("LINKS", this::takeLink),
            Map.entry("GENERAL_INFO_SMP", this::takeFirmware),
            Map.entry("NODES_INFO", this::takeFirmware),
            Map.entry("TEMP_SENSING", this::takeTemperature),
            Map.entry("SM_INFO", this::takeManager),
            Map.entry("PKEY", this::takePKey),
            Map.entry("PM_INFO", row -> port(row).addCounters(counters(row))),
            Map.entry("PM_DELTA", row -> port(row).increase(counters(row))),
            Map.entry("EXTENDED_PORT_INFO", this::takeExtensions),
            Map.entry("CABLE_INFO", this::takeCable),
            Map.entry("PHY_DB16", this::takeErrorRates));

    Database(Session session, Readings readings) {
        this.session = session;
        this.readings = readings;
        this.wiring = new Wiring(session);
    }

    boolean reads(String table) {
        return tables.containsKey(table);
    }

    void take(String table, Row row) {
        Objects.requireNonNull(tables.get(table)).accept(row);
    }

    void finish() {
        wiring.build().ifPresent(readings::fabric);
    }

    private void takeRun(Row row) {
        Times.of(row.text("date")).ifPresent(time -> readings.time(time.instant()));
    }

    private void takeNode(Row row) {
        NodeKind kind = switch (row.number("nodetype", MAX_WORD)) {
            case 1 -> NodeKind.ADAPTER;
            case 2 -> NodeKind.SWITCH;
            case 3 -> NodeKind.ROUTER;
            default -> throw new UnreadableLineException();
        };
        Wiring.Device device = device(row);
        device.kind = kind;
        device.description = row.text("nodedesc");
        device.portCount = row.number("numports", Node.MAX_PORTS);
        device.systemImageGuid = row.guid("systemimageguid");
        device.vendorId = row.number("vendorid", MAX_VENDOR);
        device.deviceId = row.number("deviceid", MAX_WORD);
        if (device.deviceId != 0) {
            node(row).model("MT" + device.deviceId);
        }
    }

    private void takeSwitch(Row row) {
        device(row).hasEnhancedPort0 = row.number("enp0") != 0;
    }

    private void takePort(Row row) {
        Wiring.Socket socket = device(row).port(number(row));
        socket.guid = row.guid("portguid");
        socket.lid = row.number("lid", MAX_LID);
        socket.lmc = row.number("lmc", Lids.MAX_LMC);
        if (socket.number > 0) {
            socket.rate = LinkWords.bestRate(row.number("linkwidthactv"), row.number("linkspeedactv"));
            PortReading.Builder port = port(row);
            socket.rate.ifPresent(port::rate);
            LinkWords.bestRate(row.number("linkwidthen"), row.number("linkspeeden"))
                    .ifPresent(port::enabledRate);
            LinkWords.status(row.number("portstate", MAX_WORD), row.number("portphystate", MAX_WORD))
                    .ifPresent(port::status);
            takeCoding(row);
        }
    }

    /** PortInfo shows FDR10 as QDR. */
    private void takeExtensions(Row row) {
        Wiring.Socket socket = device(row).port(number(row));
        if ((row.number("linkspeedactive") & 1) != 0) {
            socket.rate = socket.rate.map(
                    rate -> rate.speed() == LinkSpeed.QDR ? new LinkRate(rate.width(), LinkSpeed.FDR10) : rate);
            socket.rate.ifPresent(port(row)::rate);
        }
        takeCoding(row);
    }

    /** Older versions have it only among Mellanox's extensions, which say "none" of the codes that PortInfo has. */
    private void takeCoding(Row row) {
        boolean isExtension = row.text("fecactv").isEmpty();
        boolean retransmits =
                Values.count(row.text("retransactv", "retransmode")).orElse(0) != 0;
        Values.count(row.text("fecactv", "fecmodeactive")).stream()
                .filter(code -> !isExtension || code != 0 || retransmits)
                .forEach(code -> {
                    PortReading.Builder port = port(row);
                    if (port.build().signal().fec().isEmpty()) {
                        port.signal(LinkWords.coding(code, retransmits));
                    }
                });
    }

    private void takeLabel(Row row) {
        device(row).port(number(row)).label = Values.text(row.text("label"));
    }

    private void takeLink(Row row) {
        Wiring.Socket a = wiring.device(row.guid("nodeguid1")).port(Values.port(row.text("portnum1")));
        Wiring.Socket b = wiring.device(row.guid("nodeguid2")).port(Values.port(row.text("portnum2")));
        if (!wiring.connect(a, b)) {
            session.noteLine("cabled-twice", "skipped cables whose ports are taken");
        }
    }

    private void takeFirmware(Row row) {
        NodeReading.Builder node = node(row);
        String prefix = row.number("fwinfoextendedmajor") != 0 ? "fwinfoextended" : "fwinfo";
        if (row.number(prefix + "major") != 0) {
            node.firmware(row.number(prefix + "major") + "." + row.number(prefix + "minor") + "."
                    + row.number(prefix + "subminor"));
        }
        if (!Values.isPlaceholder(row.text("fwinfopsid"))) {
            node.board(row.text("fwinfopsid"));
        }
        if (row.number("hwinfouptime") != 0) {
            node.uptimeSeconds(row.number("hwinfouptime"));
        }
    }

    private void takeTemperature(Row row) {
        double celsius = Values.decimal(row.text("currenttemperature")).orElse(0);
        if (celsius > 0 && celsius < MOST_CELSIUS) {
            node(row).celsius(celsius);
        }
    }

    private void takeManager(Row row) {
        readings.add(new ManagerReading(
                name(row),
                ManagerParser.state(row.text("smstate")),
                Values.integer(row.text("priority"), MAX_PRIORITY)));
    }

    private void takePKey(Row row) {
        int key = row.number("pkey", MAX_WORD) | (row.number("membership") != 0 ? FULL_MEMBER : 0);
        port(row).addPKey(key);
    }

    private Counters counters(Row row) {
        Counters.Builder counters = Counters.builder();
        Row.Header header = row.header();
        for (int column = 0; column < header.keys().size(); column++) {
            if (!PLACE_COLUMNS.contains(header.keys().get(column))) {
                session.counterNames
                        .find(header.names().get(column))
                        .add(counters, row.cells().get(column));
            }
        }
        return counters.build();
    }

    private void takeCable(Row row) {
        CableDraft cable = new CableDraft();
        row.header().keys().forEach(key -> cable.take(key, row.text(key)));
        cable.build().ifPresent(module -> port(row).cable(module));
    }

    /** This table's columns have only numbers. Each rate is a coefficient and a negative power of ten. */
    private void takeErrorRates(Row row) {
        port(row).signal(Signal.measured(ber(row, 12), ber(row, 14), ber(row, 16), OptionalDouble.empty()));
    }

    private static OptionalDouble ber(Row row, int field) {
        long coefficient = row.number("field" + field);
        long magnitude = row.number("field" + (field + 1));
        boolean isRate = coefficient <= 0xF && magnitude > 1 && magnitude <= 0xFF;
        return isRate ? Values.ber(coefficient + "E-" + magnitude) : OptionalDouble.empty();
    }

    private Wiring.Device device(Row row) {
        return wiring.device(row.guid("nodeguid"));
    }

    private NodeReading.Builder node(Row row) {
        return readings.node(NodeRef.UNKNOWN.withGuid(row.guid("nodeguid")));
    }

    private PortReading.Builder port(Row row) {
        return readings.port(name(row));
    }

    private static PortRef name(Row row) {
        return NodeRef.UNKNOWN.withGuid(row.guid("nodeguid")).port(number(row));
    }

    private static int number(Row row) {
        return Values.port(row.text("portnum", "portnumber", "localportnum"));
    }
}
