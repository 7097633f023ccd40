package org.ibtwin.formats.internal.observed;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.Signal;
import org.ibtwin.formats.internal.UnreadableLineException;
import org.jspecify.annotations.Nullable;

/**
 * Reads ibdiagnet's {@code .net_dump}, which lists each switch's ports with their peers, and its {@code .net_dump_ext},
 * which lists all ports with their error rates. Colons part the columns, and the last one is a description.
 */
final class NetDumpParser implements ToolParser {
    static final Pattern SWITCH = Pattern.compile("\"(.*)\",[^\"]*?(0x\\p{XDigit}++),\\s*LID\\s*(\\d++)");
    private static final Pattern HEADER = Pattern.compile("(?:#|Ty)\\s*+:.*:\\s*Sta\\s*:.*");
    private static final Pattern LIKE_A_ROW = Pattern.compile("[\\w/]++\\s*+:\\s*+[\\w/]++\\s*+:.*");

    /** A cable whose far end is known only by its label, until that switch's own rows have come. */
    private record Neighbour(Wiring.Socket near, long guid, String label, int lid, String description) {}

    private final Session session;
    private final List<Neighbour> neighbours = new ArrayList<>();
    private Wiring wiring;
    private Wiring.@Nullable Device device;
    private Row.@Nullable Header header;

    NetDumpParser(Session session) {
        this.session = session;
        this.wiring = new Wiring(session);
    }

    @Override
    public boolean read(String line) {
        Matcher heading = SWITCH.matcher(line);
        if (heading.matches()) {
            device = wiring.device(Values.hex(heading.group(2)));
            device.kind = NodeKind.SWITCH;
            device.description = heading.group(1);
            device.port(0).lid = Values.lid(heading.group(3));
        } else if (HEADER.matcher(line).matches()) {
            header = Row.Header.of(cells(line, -1));
            // A second header under one heading says that the next switch's heading is lost.
            device = device != null && device.sockets.size() == 1 ? device : null;
        } else if (header != null && LIKE_A_ROW.matcher(line).matches()) {
            take(header.row(cells(line, header.names().size())));
        } else {
            return false;
        }
        return true;
    }

    @Override
    public void end() {
        neighbours.forEach(this::connect);
        wiring.build().ifPresent(fabric -> session.readings(Ibdiagnet.TOOL).fabric(fabric));
        neighbours.clear();
        wiring = new Wiring(session);
        device = null;
        header = null;
    }

    private void take(Row row) {
        int number = Values.port(row.text("ibnum", "numib", "num"));
        Optional<LinkRate> rate = LinkWords.rate(row.text("lwa"), row.text("lsa"));
        NodeRef node = row.text("guid").isEmpty()
                ? takeSwitchPort(row, number, rate)
                : NodeRef.UNKNOWN.withPortGuid(row.guid("guid")).withDescription(unquoted(row.text("nodedesc")));
        PortReading.Builder port = session.readings(Ibdiagnet.TOOL).port(node.port(number));
        LinkWords.status(row.text("sta"), row.text("physsta")).ifPresent(port::status);
        rate.ifPresent(port::rate);
        String retransmission = Values.text(row.text("retran", "rtr"));
        port.signal(
                LinkWords.coding(row.text("fecmode"), !retransmission.isEmpty() && !retransmission.startsWith("NO")));
        port.signal(Signal.measured(
                Values.ber(row.text("rawber")),
                Values.ber(row.text("effectiveber")),
                Values.ber(row.text("symbolber")),
                OptionalDouble.empty()));
    }

    private NodeRef takeSwitchPort(Row row, int number, Optional<LinkRate> rate) {
        if (device == null) {
            throw new UnreadableLineException();
        }
        Wiring.Socket socket = device.port(number);
        socket.label = row.text("num").equals(Integer.toString(number)) ? "" : Values.text(row.text("num"));
        socket.rate = rate;
        if (!Values.isPlaceholder(row.text("neighborguid"))) {
            neighbours.add(new Neighbour(
                    socket,
                    row.guid("neighborguid"),
                    row.text("nnum"),
                    Values.lid(row.text("nlid")),
                    unquoted(row.text("neighbordescription"))));
        }
        return NodeRef.UNKNOWN.withGuid(device.guid);
    }

    private void connect(Neighbour neighbour) {
        Wiring.Device far = wiring.device(neighbour.guid());
        String label = neighbour.label();
        boolean isNumber = label.matches("1?\\d\\d?");
        Optional<Wiring.Socket> socket;
        if (far.kind == NodeKind.SWITCH) {
            socket = far.sockets.values().stream()
                    .filter(port -> port.label.equals(label))
                    .findFirst()
                    .or(() -> isNumber ? Optional.of(far.port(Integer.parseInt(label))) : Optional.empty());
        } else {
            socket = Optional.of(far.port(isNumber ? Integer.parseInt(label) : 1));
            describeAdapter(socket.get(), neighbour, isNumber);
        }
        if (socket.filter(port -> wiring.connect(neighbour.near(), port)).isEmpty()) {
            String problem = "skipped cables whose far port is missing or taken";
            session.input
                    .notices()
                    .add(
                            "one-sided-cable",
                            session.input.name(),
                            problem,
                            neighbour.near().toString());
        }
    }

    private static void describeAdapter(Wiring.Socket socket, Neighbour neighbour, boolean isNumbered) {
        socket.device.kind = NodeKind.ADAPTER;
        socket.device.origin = GuidOrigin.PORT;
        socket.device.description = neighbour.description();
        socket.guid = neighbour.guid();
        socket.lid = neighbour.lid();
        socket.label = isNumbered ? "" : neighbour.label();
    }

    private static List<String> cells(String line, int most) {
        return Stream.of(line.split(":", most)).map(String::strip).toList();
    }

    private static String unquoted(String text) {
        return text.replaceAll("^\"|\"$", "");
    }
}
