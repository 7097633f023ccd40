package org.ibtwin.formats.internal.observed;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads sysfs as {@code grep -r . /sys/class/infiniband/DEVICE/} lists it, with a file and its text on each line. */
final class SysfsListParser implements ToolParser {
    private static final Pattern FILE = Pattern.compile("/sys/class/infiniband/([^/:]++)/++([^:]++):(.*)");

    private final Session session;
    private final Map<String, SysfsAdapter> adapters = new LinkedHashMap<>();
    private final Set<String> files = new HashSet<>();
    private String host = "";

    SysfsListParser(Session session) {
        this.session = session;
    }

    @Override
    public boolean read(String line) {
        Matcher file = FILE.matcher(line);
        if (!file.matches()) {
            return line.startsWith("grep: /sys/class/infiniband/");
        }
        String path = file.group(1) + "/" + file.group(2);
        // A counter that comes again starts the next round of a loop. Other files may have several lines.
        if (path.contains("counters/") && files.contains(path)) {
            end();
        }
        files.add(path);
        host = session.host;
        adapters.computeIfAbsent(file.group(1), device -> new SysfsAdapter(device, session.counterNames))
                .take(file.group(2), file.group(3).strip());
        return true;
    }

    @Override
    public void end() {
        adapters.forEach((device, adapter) -> adapter.addTo(
                session.readings(SysfsAdapter.TOOL, List.of(host, device)),
                adapter.isNamed() ? host : session.adapter(host, device).host()));
        adapters.clear();
        files.clear();
    }
}
