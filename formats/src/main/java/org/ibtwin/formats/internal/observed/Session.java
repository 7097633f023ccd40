package org.ibtwin.formats.internal.observed;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.NodeNameMap;
import org.ibtwin.formats.internal.TextInput;

/** What the parsers of one file share: where and when the current line was printed, and the snapshots so far. */
final class Session {
    /** As the driver, udev and mst name an adapter. */
    static final Pattern DEVICE =
            Pattern.compile("mlx\\d_(?:bond_|ib)?\\d+|\\bibp\\d+s\\d+(?:f\\d)?|mt\\d+_pci(?:conf|_cr)\\d+(?:\\.\\d)?");

    private static final Pattern TOOL_IN_NAME =
            Pattern.compile("(?i)[-_.]*(?:mlxlink|mstlink|lspci(?:-v+)?|" + DEVICE.pattern() + ")[-_.]*");

    final TextInput input;
    final NodeNameMap names;
    final CounterNames counterNames = new CounterNames();

    /** The host that printed the current line, or "". */
    String host = "";

    /** The last command that was typed, or "". */
    String command = "";

    boolean hasTables;

    private final List<Readings> all = new ArrayList<>();
    private final Map<String, Readings> openByTool = new HashMap<>();
    private Optional<Instant> time = Optional.empty();

    Session(TextInput input, NodeNameMap names) {
        this.input = input;
        this.names = names;
    }

    /** Returns the name of an adapter among some words, or "". */
    static String deviceIn(String text) {
        Matcher device = DEVICE.matcher(text);
        return device.find() ? device.group() : "";
    }

    /** Returns the snapshot that a tool's readings now go to. */
    Readings readings(String tool) {
        return openByTool.computeIfAbsent(tool, _ -> {
            all.add(new Readings(input.name(), tool, time));
            return all.getLast();
        });
    }

    /** As {@link #readings(String)}, but a subject that is read a second time starts the next snapshot. */
    Readings readings(String tool, Object subject) {
        if (!readings(tool).isFirstTime(subject)) {
            close(tool);
            readings(tool).isFirstTime(subject);
        }
        return readings(tool);
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    void close(String tool) {
        openByTool.remove(tool);
    }

    /** Learns when all that follows was printed. */
    void setTime(Instant now) {
        time = Optional.of(now);
        openByTool.clear();
    }

    Optional<Instant> time() {
        return time;
    }

    /** Returns what follows an option in the last command, unless the shell was to fill it in. */
    String argument(String options) {
        Matcher value = Pattern.compile("\\s(?:" + options + ")[ =]*([\\w/:.-]+)(?![^\\s;|'\"])")
                .matcher(command);
        return value.find() ? value.group(1) : "";
    }

    /** Names an adapter whose tool prints no GUID. What neither a prompt nor a prefix says, the file's name may. */
    NodeRef adapter(String knownHost, String knownDevice) {
        List<String> path = List.of(input.name().split("[/\\\\]", -1));
        NodeRef adapter = NodeRef.UNKNOWN.withDevice(knownDevice.isEmpty() ? deviceIn(path.getLast()) : knownDevice);
        if (!knownHost.isEmpty()) {
            return adapter.withHost(knownHost);
        }
        String stem = TOOL_IN_NAME.matcher(path.getLast()).replaceAll(".").replaceAll("^\\.+(?=.*\\.)|\\..*", "");
        String guess = stem.isEmpty() && path.size() > 1 ? path.get(path.size() - 2) : stem;
        note("assumed-host", "nothing names the host, so it is taken from the path as '" + guess + "'");
        return adapter.withHost(guess);
    }

    void note(String code, String problem) {
        input.notices().add(code, input.place(), problem);
    }

    void noteLine(String code, String problem) {
        input.notices().add(code, input.place(), problem, "line " + input.lineNumber() + " '" + input.excerpt() + "'");
    }

    List<Snapshot> snapshots() {
        return all.stream()
                .map(Readings::build)
                .filter(snapshot -> snapshot.hasReadings() || snapshot.fabric().isPresent())
                .toList();
    }
}
