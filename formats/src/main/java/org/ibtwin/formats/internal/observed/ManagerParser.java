package org.ibtwin.formats.internal.observed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.internal.observed.ManagerReading;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.formats.internal.UnreadableLineException;
import org.jspecify.annotations.Nullable;

/** Reads the subnet managers in sminfo, {@code saquery SMIR}, and ibdiagnet's {@code .sm} and {@code .log}. */
final class ManagerParser implements ToolParser {
    private static final Pattern SMINFO = Pattern.compile(
            "sminfo: sm lid (\\d++) sm guid (\\w++), activity count \\d++ priority (\\d++) state (\\d).*");
    private static final Pattern RECORD_FIELD = Pattern.compile("(LID|GUID|Priority|SMState)\\.{2,}+(\\w++)");
    private static final Pattern RECORD_FILLER = Pattern.compile("RID|SMInfo dump:|(?:SM_Key|ActCount)\\.{2}.*");
    private static final Pattern GROUP = Pattern.compile("SM - (\\w[\\w -]*+)");
    private static final Pattern LISTED = Pattern.compile(
            "(?i)(?:(master|standby) SM ?: ?)?Port=(\\d++) lid=(\\w++) guid=(\\w++) dev\\w*+=\\w++ priority: ?(\\d++).*");
    private static final int MAX_PRIORITY = 15;

    private final Session session;
    private @Nullable Map<String, String> record;
    private ManagerReading.@Nullable State group;
    private boolean isInLog;

    ManagerParser(Session session) {
        this.session = session;
    }

    @Override
    public boolean read(String line) {
        Matcher sminfo = SMINFO.matcher(line);
        if (sminfo.matches()) {
            add("sminfo", port(sminfo.group(2), sminfo.group(1)), state(sminfo.group(4)), sminfo.group(3));
            return true;
        }
        if (line.equals("SMInfoRecord dump:")) {
            record = new HashMap<>();
            return true;
        }
        return (record != null && readRecord(line, record)) || readReport(line);
    }

    @Override
    public void end() {
        record = null;
        group = null;
        isInLog = false;
    }

    @Override
    public boolean isLog() {
        return isInLog;
    }

    private boolean readRecord(String line, Map<String, String> fields) {
        Matcher field = RECORD_FIELD.matcher(line);
        if (!field.matches()) {
            return RECORD_FILLER.matcher(line).matches();
        }
        fields.put(field.group(1), field.group(2));
        if (field.group(1).equals("SMState")) {
            record = null;
            PortRef port = port(fields.getOrDefault("GUID", ""), fields.getOrDefault("LID", "0"));
            add("saquery", port, state(field.group(2)), fields.getOrDefault("Priority", ""));
        }
        return true;
    }

    private boolean readReport(String line) {
        Matcher heading = GROUP.matcher(line);
        Matcher listed = LISTED.matcher(line);
        if (heading.matches()) {
            group = stateNamed(heading.group(1));
        } else if (listed.matches()) {
            isInLog |= listed.group(1) != null;
            ManagerReading.State state = listed.group(1) != null ? stateNamed(listed.group(1)) : group;
            if (state == null) {
                throw new UnreadableLineException();
            }
            PortRef port = port(listed.group(4), listed.group(3)).node().port(Values.port(listed.group(2)));
            add(Ibdiagnet.TOOL, port, state, listed.group(5));
        } else {
            return line.equals("ibdiagnet fabric SM report");
        }
        return true;
    }

    private void add(String tool, PortRef port, ManagerReading.State state, String priority) {
        ManagerReading manager = new ManagerReading(port, state, Values.integer(priority, MAX_PRIORITY));
        session.readings(tool, List.of(session.host, port)).add(manager);
    }

    private static PortRef port(String guid, String lid) {
        return NodeRef.UNKNOWN
                .withPortGuid(Values.hex(guid))
                .withLid(Values.lid(lid))
                .port(PortRef.UNNUMBERED);
    }

    static ManagerReading.State state(String code) {
        ManagerReading.State[] states = ManagerReading.State.values();
        return states[Values.integer(code, states.length - 1)];
    }

    private static ManagerReading.State stateNamed(String name) {
        return switch (Values.key(name)) {
            case "master" -> ManagerReading.State.MASTER;
            case "standby" -> ManagerReading.State.STANDBY;
            case "discovering", "discover" -> ManagerReading.State.DISCOVERING;
            default -> ManagerReading.State.NOT_ACTIVE;
        };
    }
}
