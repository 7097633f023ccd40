package org.ibtwin.formats.internal.observed;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.formats.internal.UnreadableLineException;
import org.jspecify.annotations.Nullable;

/** Reads the firmware in ibdiagnet's {@code .nodes_info}, and in the warnings of its {@code .log}. */
final class ReportParser implements ToolParser {
    private static final Pattern LOG_LINE = Pattern.compile(
            "-I- .*|Fabric Summary|Running (?:version|command):.*|Switch label port.*|Load Plugins from:");
    private static final Pattern OLD_FIRMWARE = Pattern.compile(
            "-[WE]- \\w++/N(\\p{XDigit}{16}) - Node with Devid:(\\d++)\\S*?PSID:(\\w++) has FW version (\\S++).*");
    private static final Pattern NODE_FIELD = Pattern.compile("(GUID|[HFS]WInfo_\\w++|CapabilityMask_\\d)=(.*)");

    private final Session session;
    private boolean isInLog;
    private NodeReading.@Nullable Builder node;

    ReportParser(Session session) {
        this.session = session;
    }

    @Override
    public boolean read(String line) {
        Matcher field = NODE_FIELD.matcher(line);
        if (line.startsWith("Node Name=")) {
            node = null;
        } else if (field.matches()) {
            take(field.group(1), field.group(2));
        } else if (LOG_LINE.matcher(line).matches()
                || OLD_FIRMWARE.matcher(line).matches()) {
            isInLog = true;
            takeWarning(line);
        } else if (isInLog && line.startsWith("-E- ")) {
            noteFinding();
        } else {
            return false;
        }
        return true;
    }

    @Override
    public void end() {
        isInLog = false;
        node = null;
    }

    @Override
    public boolean isLog() {
        return isInLog;
    }

    private void take(String field, String value) {
        if (field.equals("GUID")) {
            node = session.readings(Ibdiagnet.TOOL).node(NodeRef.UNKNOWN.withGuid(Values.hex(value)));
        }
        if (node == null) {
            throw new UnreadableLineException();
        }
        if (Values.isPlaceholder(value) || value.equals("0.0.0")) {
            return;
        }
        switch (field) {
            case "HWInfo_DeviceID" -> node.model("MT" + Values.hex(value));
            case "HWInfo_UpTime" -> Values.count(value).ifPresent(node::uptimeSeconds);
            case "FWInfo_PSID" -> node.board(value);
            case "FWInfo_Version", "FWInfo_Extended_Version" -> node.firmware(Values.firmware(value));
            default -> {}
        }
    }

    private void takeWarning(String line) {
        Matcher old = OLD_FIRMWARE.matcher(line);
        if (old.matches()) {
            noteFinding();
            session.readings(Ibdiagnet.TOOL)
                    .node(NodeRef.UNKNOWN.withGuid(Values.hex(old.group(1))))
                    .model("MT" + old.group(2))
                    .board(old.group(3))
                    .firmware(Values.firmware(old.group(4)));
        }
    }

    /** The log holds too little to judge by, and silence would pass for health. */
    private void noteFinding() {
        session.noteLine(
                "ibdiagnet-finding",
                "ibdiagnet itself found something wrong, which its folder or .db_csv would show in full");
    }
}
