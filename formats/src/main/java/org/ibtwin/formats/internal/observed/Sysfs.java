package org.ibtwin.formats.internal.observed;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.formats.internal.Notices;
import org.ibtwin.formats.internal.TextInput;
import org.ibtwin.formats.internal.UnreadableLineException;

/** Reads {@code /sys/class/infiniband}, or a copy of it: a folder for each adapter, and a file for each value. */
final class Sysfs {
    /** Only these are opened, since the real folder has files that are slow or unwise to read. */
    private static final List<String> ADAPTER_FILES = List.of(
            "node_guid",
            "node_desc",
            "hca_type",
            "board_id",
            "fw_ver",
            "device/current_link_speed",
            "device/current_link_width",
            "device/max_link_speed",
            "device/max_link_width");

    private static final List<String> PORT_FILES =
            List.of("state", "phys_state", "rate", "lid", "link_layer", "gids/0");
    private static final List<String> PORT_FOLDERS = List.of("counters", "counters_ext", "hw_counters", "pkeys");
    private static final Set<String> USUAL_FOLDERS = Set.of("sys", "class", "infiniband");

    private final Readings readings;
    private final Notices notices = new Notices();
    private final CounterNames counterNames = new CounterNames();

    private Sysfs(Path folder) {
        this.readings = new Readings(folder.toString(), SysfsAdapter.TOOL, Optional.empty());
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
        Path whole = folder.toAbsolutePath().normalize();
        SysfsAdapter adapter = new SysfsAdapter(Folders.nameOf(whole), counterNames);
        filesOf(folder).filter(Files::isRegularFile).forEach(file -> read(file, folder, adapter));
        adapter.addTo(readings, adapter.isNamed() ? "" : assumeHost(whole, folder));
    }

    private static Stream<Path> filesOf(Path adapter) {
        Stream<Path> ofPorts = Folders.entries(adapter.resolve("ports")).stream()
                .flatMap(port -> Stream.concat(
                        PORT_FILES.stream().map(port::resolve),
                        PORT_FOLDERS.stream().flatMap(name -> Folders.entries(port.resolve(name)).stream())));
        return Stream.concat(ADAPTER_FILES.stream().map(adapter::resolve), ofPorts);
    }

    /** The kernel refuses to read some files, which a copy then has empty. */
    private void read(Path file, Path folder, SysfsAdapter adapter) {
        String name = folder.relativize(file).toString().replace('\\', '/');
        try (TextInput input = TextInput.open(file)) {
            input.next();
            adapter.take(name, input.line().strip());
        } catch (InputException | UnreadableLineException e) {
            notices.add("skipped-file", folder.toString(), "skipped values that could not be read", name);
        }
    }

    private String assumeHost(Path whole, Path asGiven) {
        String host = Stream.iterate(whole.getParent(), Objects::nonNull, Path::getParent)
                .map(Folders::nameOf)
                .filter(name -> !USUAL_FOLDERS.contains(name))
                .findFirst()
                .orElse("");
        String problem = "it has no node_guid, so its host is taken from the path as '" + host + "'";
        notices.add("assumed-host", asGiven.toString(), problem);
        return host;
    }
}
