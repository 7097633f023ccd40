package org.ibtwin.formats.internal.observed;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.formats.internal.Notices;
import org.ibtwin.formats.internal.TextInput;
import org.ibtwin.formats.internal.UnreadableLineException;

/** Reads {@code /sys/class/infiniband}, or a copy of it: a folder for each adapter, and a file for each value. */
final class Sysfs {
    private static final Map<String, String> PORT_FILES = Map.of(
            "state", "state",
            "phys_state", "physstate",
            "rate", "rate",
            "lid", "lid",
            "link_layer", "linklayer",
            "gids/0", "defaultgid");
    private static final Set<String> USUAL_FOLDERS = Set.of("sys", "class", "infiniband");
    private static final int MAX_KEY = 0xFFFF;

    private final Readings readings;
    private final Notices notices = new Notices();
    private final CounterNames counterNames = new CounterNames();

    private Sysfs(Path folder) {
        this.readings = new Readings(folder.toString(), "sysfs", Optional.empty());
    }

    static boolean isAdapter(Path folder) {
        return Files.isDirectory(folder.resolve("ports"));
    }

    static Observations read(Path folder, List<Path> adapters) {
        Sysfs reader = new Sysfs(folder);
        adapters.forEach(reader::readAdapter);
        return new Observations(List.of(reader.readings.build()), reader.notices.toList());
    }

    private void readAdapter(Path folder) {
        NodeRef adapter = name(folder);
        NodeReading.Builder node = readings.node(adapter);
        read(folder.resolve("hca_type"), Values::text).ifPresent(node::model);
        read(folder.resolve("board_id"), Values::text).ifPresent(node::board);
        read(folder.resolve("fw_ver"), Values::firmware).ifPresent(node::firmware);
        pcie(folder.resolve("device"), "current").ifPresent(node::pcie);
        pcie(folder.resolve("device"), "max").ifPresent(node::capablePcie);
        for (Path port : Folders.entries(folder.resolve("ports"))) {
            if (Folders.nameOf(port).matches("\\d\\d?")) {
                PortReading reading = readPort(port).reading(adapter);
                readings.port(reading.port()).fillFrom(reading);
            }
        }
    }

    private NodeRef name(Path folder) {
        Path whole = folder.toAbsolutePath().normalize();
        NodeRef adapter = NodeRef.UNKNOWN
                .withDevice(Folders.nameOf(whole))
                .withGuid(read(folder.resolve("node_guid"), Values::hex).orElse(0L))
                .withDescription(read(folder.resolve("node_desc"), text -> text).orElse(""));
        if (adapter.guid() != 0 || !adapter.description().isEmpty()) {
            return adapter;
        }
        String host = Stream.iterate(whole.getParent(), Objects::nonNull, Path::getParent)
                .map(Folders::nameOf)
                .filter(name -> !USUAL_FOLDERS.contains(name))
                .findFirst()
                .orElse("");
        notices.add(
                "assumed-host",
                folder.toString(),
                "it has no node_guid, so its host is taken from the path as '" + host + "'");
        return adapter.withHost(host);
    }

    private LocalPort readPort(Path folder) {
        LocalPort port = new LocalPort(Integer.parseInt(Folders.nameOf(folder)));
        new TreeMap<>(PORT_FILES).forEach((file, key) -> read(folder.resolve(file), value -> port.take(key, value)));
        Counters.Builder counters = Counters.builder();
        for (String kind : List.of("counters", "counters_ext", "hw_counters")) {
            for (Path file : Folders.entries(folder.resolve(kind))) {
                // lifespan is a setting.
                if (!file.endsWith("lifespan")) {
                    read(file, Values::count)
                            .orElse(OptionalLong.empty())
                            .ifPresent(value ->
                                    counterNames.find(Folders.nameOf(file)).add(counters, value));
                }
            }
        }
        port.builder().counters(counters.build());
        for (Path file : Folders.entries(folder.resolve("pkeys"))) {
            read(file, text -> Values.integer(text, MAX_KEY)).ifPresent(port.builder()::addPKey);
        }
        return port;
    }

    private Optional<Pcie> pcie(Path device, String which) {
        return read(device.resolve(which + "_link_width"), text -> Values.integer(text, MAX_KEY))
                .flatMap(lanes -> read(device.resolve(which + "_link_speed"), text -> text.replaceFirst(" .*", ""))
                        .flatMap(speed -> LspciParser.pcie(speed, lanes)));
    }

    /** The kernel refuses to read some files, which a copy then has empty. */
    private <T> Optional<T> read(Path file, Function<String, T> parser) {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (TextInput input = TextInput.open(file)) {
            return input.next() ? Optional.of(parser.apply(input.line().strip())) : Optional.empty();
        } catch (InputException | UnreadableLineException e) {
            notices.add("skipped-file", file.toString(), "skipped values that could not be read", Folders.nameOf(file));
            return Optional.empty();
        }
    }
}
