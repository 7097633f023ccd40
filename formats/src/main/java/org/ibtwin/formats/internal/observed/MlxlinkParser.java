package org.ibtwin.formats.internal.observed;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.formats.internal.LineCursor;
import org.jspecify.annotations.Nullable;

/**
 * Reads mlxlink and mstlink, as text or JSON. Neither names its port, so the command line or a banner must. The JSON is
 * taken string by string, so that a damaged line costs no more than it does in the text.
 */
final class MlxlinkParser implements ToolParser {
    private static final Pattern SECTION =
            Pattern.compile("(?:PCIe )?Operational(?: \\(Enabled\\))? Info|Supported Info"
                    + "|Troubleshooting Info|Tool Information|Module Info|Physical Counters and BER Info");
    private static final Pattern FIELD = Pattern.compile("([A-Za-z][^:]*+):(.*)");

    /** A grep leaves no section, but these belong to no other tool. */
    private static final Pattern OWN_FIELD = Pattern.compile("(?:Raw|Effective) Physical \\w+\\s*:");

    private static final Pattern JSON_START = Pattern.compile("(?:\\{\\s*)?\"result\"\\s*:");
    private static final Pattern JSON_LINE = Pattern.compile("[\"{}\\[\\]].*");
    private static final Pattern JSON_STRING = Pattern.compile("\"([^\"]*+)\"\\s*+(:)?");
    private static final Pattern BANNER =
            Pattern.compile("[-=#*\\s]*+(?:[\\w-]++:? ){0,2}(?:/dev/mst/)?(?:(" + Session.DEVICE + ")[\\w\\s:]*+"
                    + "|((?:\\p{XDigit}{4}:)?\\p{XDigit}{2}:\\p{XDigit}{2}\\.[0-7]))[-=#*\\s]*+");
    private static final Pattern LID = Pattern.compile("lid-(0x\\p{XDigit}{1,4}|\\d{1,5})");

    private static final String TOOL = "mlxlink";

    private final Session session;
    private @Nullable MlxlinkPort port;
    private boolean isInOutput;
    private String host = "";
    private String device = "";
    private String nextDevice = "";
    private String jsonKey = "";
    private int unnamedRuns;

    MlxlinkParser(Session session) {
        this.session = session;
    }

    @Override
    public boolean read(String line) {
        Matcher banner = BANNER.matcher(line);
        if (banner.matches() && !line.contains("link")) {
            nextDevice = Objects.requireNonNullElse(banner.group(1), banner.group(2));
            return true;
        }
        if (SECTION.matcher(line).matches() || line.equals("{")) {
            isInOutput = true;
            return true;
        }
        isInOutput |=
                OWN_FIELD.matcher(line).lookingAt() || JSON_START.matcher(line).lookingAt();
        if (!isInOutput) {
            return false;
        }
        if (JSON_LINE.matcher(line).matches()) {
            readJson(line);
            return true;
        }
        // Other tools' lines have no blank before their colon.
        Matcher field = FIELD.matcher(line);
        if (field.matches()
                && (field.group(1).endsWith(" ") || OWN_FIELD.matcher(line).lookingAt() || line.contains("]:"))) {
            take(field.group(1), field.group(2).strip());
            return true;
        }
        return line.endsWith(" Info");
    }

    @Override
    public void end() {
        endPort();
        isInOutput = false;
        nextDevice = "";
    }

    private void readJson(String line) {
        for (MatchResult string : JSON_STRING.matcher(line).results().toList()) {
            String text = string.group(1);
            if (string.group(2) == null) {
                String earlier = port == null ? "" : port.get(keyOf(jsonKey)).orElse("");
                open().take(keyOf(jsonKey), jsonKey.contains("Speed") ? (earlier + " " + text).strip() : text);
                noteAdvice(jsonKey, text);
            } else if (text.equals("result")) {
                endPort();
            } else if (!text.equals("values") && !text.equals("mask")) {
                jsonKey = text;
            }
        }
        LineCursor.require(line.chars().filter(c -> c == '"').count() % 2 == 0);
    }

    private void take(String name, String value) {
        String key = keyOf(name);
        Optional<String> earlier = port == null ? Optional.empty() : port.get(key);
        boolean isAnotherRun =
                earlier.filter(old -> key.equals("state") || !old.equals(value)).isPresent();
        if (isAnotherRun || (!device.isEmpty() && !nextDevice.isEmpty() && !nextDevice.equals(device))) {
            endPort();
        }
        open().take(key, value);
        noteAdvice(name, value);
    }

    private MlxlinkPort open() {
        if (port == null) {
            port = new MlxlinkPort();
            host = session.host;
            device = session.command.contains("link") ? session.argument("-d|--device") : "";
        }
        if (!nextDevice.isEmpty()) {
            device = nextDevice;
            nextDevice = "";
        }
        return port;
    }

    private void endPort() {
        if (port != null) {
            boolean hasState = port.get("state").isPresent();
            PortRef name = name(port.isEthernet(), hasState);
            port.addTo(session.readings(TOOL, List.of(name, hasState)), name);
        }
        port = null;
        device = "";
    }

    /** A switch is named by its LID, and its ports by labels, which are numbers only if they are not split. */
    private PortRef name(boolean isEthernet, boolean hasState) {
        Matcher lid = LID.matcher(device);
        String label = session.command.contains("link") ? session.argument("-p|--port") : "";
        int number = label.matches("\\d{1,2}") ? Integer.parseInt(label) : PortRef.UNNUMBERED;
        if (lid.find()) {
            return NodeRef.UNKNOWN
                    .withLid(Integer.decode(lid.group(1).replaceFirst("^0+(?=\\d)", "")))
                    .port(number);
        }
        NodeRef adapter = session.adapter(host, device.substring(device.lastIndexOf('/') + 1));
        NodeRef named = adapter.device().isEmpty() ? numbered(adapter, hasState) : adapter;
        return (isEthernet ? named.onEthernet() : named).port(number);
    }

    /** A loop over the devices must not pass for readings of one, between which the counters would seem to rise. */
    private NodeRef numbered(NodeRef adapter, boolean hasState) {
        if (session.readings(TOOL).isFirstTime(List.of(adapter, hasState))) {
            unnamedRuns = 1;
            return adapter;
        }
        session.note("assumed-device", "nothing names the device of each run, so each is taken to be of another");
        unnamedRuns++;
        return adapter.withDevice("run " + unnamedRuns);
    }

    private void noteAdvice(String name, String value) {
        if (name.startsWith("Recommendation") && !value.startsWith("No issue") && !Values.isPlaceholder(value)) {
            session.noteLine("mlxlink-advice", "mlxlink itself found something wrong");
        }
    }

    private static String keyOf(String name) {
        return Values.key(name.replace("(Ext.)", ""));
    }
}
