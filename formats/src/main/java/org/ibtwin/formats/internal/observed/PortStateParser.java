package org.ibtwin.formats.internal.observed;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.formats.internal.UnreadableLineException;
import org.jspecify.annotations.Nullable;

/** Reads ibstat and ibstatus, which show the ports of the host that they run on. */
final class PortStateParser implements ToolParser {
    private static final Pattern ADAPTER = Pattern.compile("(?:CA|Switch|Router|iWARP RNIC):?\\s*'([^']++)'");
    private static final Pattern PORT = Pattern.compile("Port\\s*(\\d++):");
    private static final Pattern STATUS = Pattern.compile("Infiniband device '([^']++)' port (\\d++) status:");
    private static final Pattern FIELD = Pattern.compile("([A-Za-z_ ]++):\\s*+(.*)");
    private static final Set<String> UNUSED = Set.of(
            "numberofports", "hardwareversion", "systemimageguid", "lmc", "smlid", "capabilitymask", "effectivespeed");

    private final Session session;
    private final Set<String> fields = new HashSet<>();
    private String tool = "";
    private @Nullable NodeRef adapter;
    private NodeReading.Builder hardware = NodeReading.of(NodeRef.UNKNOWN);
    private @Nullable LocalPort port;

    PortStateParser(Session session) {
        this.session = session;
    }

    @Override
    public boolean read(String line) {
        Matcher heading = ADAPTER.matcher(line);
        Matcher status = STATUS.matcher(line);
        if (heading.matches()) {
            begin("ibstat", heading.group(1));
            return true;
        } else if (status.matches()) {
            begin("ibstatus", status.group(1));
            beginPort(status.group(2));
            return true;
        }
        Matcher number = PORT.matcher(line);
        if (adapter != null && number.matches()) {
            beginPort(number.group(1));
            return true;
        }
        Matcher field = FIELD.matcher(line);
        return adapter != null && field.matches() && take(adapter, Values.key(field.group(1)), field.group(2));
    }

    @Override
    public void end() {
        endPort();
        if (adapter != null && tool.equals("ibstat")) {
            session.readings(tool).node(adapter).fillFrom(hardware.build());
        }
        adapter = null;
    }

    private void begin(String toolName, String device) {
        end();
        tool = toolName;
        adapter = NodeRef.UNKNOWN.withHost(session.host).withDevice(device);
        hardware = NodeReading.of(adapter);
        fields.clear();
    }

    private void beginPort(String number) {
        endPort();
        port = new LocalPort(Values.port(number));
        fields.clear();
    }

    private void endPort() {
        if (adapter != null && port != null) {
            PortReading reading = port.reading(adapter);
            session.readings(tool, reading.port()).port(reading.port()).fillFrom(reading);
        }
        port = null;
    }

    private boolean take(NodeRef node, String key, String value) {
        boolean isOfAdapter = Set.of("catype", "firmwareversion", "nodeguid").contains(key);
        if (fields.contains(key) || (isOfAdapter && port != null)) {
            // The next heading is lost, and what follows must not go to this adapter.
            end();
            throw new UnreadableLineException();
        }
        switch (key) {
            case "catype" -> hardware.model(Values.text(value));
            case "firmwareversion" -> hardware.firmware(Values.firmware(value));
            case "nodeguid" -> adapter = node.withGuid(Values.hex(value));
            default -> {
                if (!UNUSED.contains(key) && (port == null || !port.take(key, value))) {
                    return false;
                }
            }
        }
        fields.add(key);
        if (key.equals("rate") && tool.equals("ibstat")) {
            session.note(
                    "assumed-width", "ibstat gives no widths, so each rate is taken as that of 4 lanes if it can be");
        }
        return true;
    }
}
