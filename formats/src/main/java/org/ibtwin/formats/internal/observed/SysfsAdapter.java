package org.ibtwin.formats.internal.observed;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortReading;

/** An adapter's folder under {@code /sys/class/infiniband}, file by file. */
final class SysfsAdapter {
    static final String TOOL = "sysfs";

    private static final Pattern PORT_FILE = Pattern.compile("ports/(\\d\\d?)/(?:(\\w++)/)?(\\w++)");
    private static final int MAX_WORD = 0xFFFF;

    private final CounterNames counterNames;
    private final NodeReading.Builder hardware = NodeReading.of(NodeRef.UNKNOWN);
    private final Map<Integer, LocalPort> ports = new TreeMap<>();
    private final Map<String, String> slot = new HashMap<>();
    private NodeRef name;

    SysfsAdapter(String device, CounterNames counterNames) {
        this.name = NodeRef.UNKNOWN.withDevice(device);
        this.counterNames = counterNames;
    }

    /** Takes a file's text under its path within the folder. */
    void take(String file, String value) {
        switch (file) {
            case "node_guid" -> name = name.withGuid(Values.hex(value));
            case "node_desc" -> name = name.withDescription(value);
            case "hca_type" -> hardware.model(Values.text(value));
            case "board_id" -> hardware.board(Values.text(value));
            case "fw_ver" -> hardware.firmware(Values.firmware(value));
            default -> {
                Matcher ofPort = PORT_FILE.matcher(file);
                if (ofPort.matches()) {
                    LocalPort port = ports.computeIfAbsent(Integer.parseInt(ofPort.group(1)), LocalPort::new);
                    take(port, Objects.requireNonNullElse(ofPort.group(2), ""), ofPort.group(3), value);
                } else if (file.startsWith("device/")) {
                    slot.put(file, value.replaceFirst(" .*", ""));
                }
            }
        }
    }

    /** Tells whether it can be found in a fabric without its host's name. */
    boolean isNamed() {
        return name.guid() != 0 || !name.description().isEmpty();
    }

    void addTo(Readings readings, String host) {
        NodeRef adapter = name.withHost(host);
        pcie("current").ifPresent(hardware::pcie);
        pcie("max").ifPresent(hardware::capablePcie);
        readings.node(adapter).fillFrom(hardware.build());
        for (LocalPort port : ports.values()) {
            PortReading reading = port.reading(adapter);
            readings.port(reading.port()).fillFrom(reading);
        }
    }

    private void take(LocalPort port, String folder, String file, String value) {
        if (folder.isEmpty()) {
            port.take(Values.key(file), value);
        } else if (folder.equals("gids") && file.equals("0")) {
            port.take("defaultgid", value);
        } else if (folder.equals("pkeys")) {
            port.builder().addPKey(Values.integer(value, MAX_WORD));
        } else if (folder.contains("counters") && !file.equals("lifespan")) {
            Counters.Builder counter = Counters.builder();
            counterNames.find(file).add(counter, value);
            port.builder().addCounters(counter.build());
        }
    }

    private Optional<Pcie> pcie(String which) {
        String lanes = slot.getOrDefault("device/" + which + "_link_width", "");
        String speed = slot.getOrDefault("device/" + which + "_link_speed", "");
        return lanes.matches("\\d\\d?") ? LspciParser.pcie(speed, Integer.parseInt(lanes)) : Optional.empty();
    }
}
