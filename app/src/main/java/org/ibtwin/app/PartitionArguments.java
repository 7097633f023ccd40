package org.ibtwin.app;

import java.nio.file.Path;
import java.util.Optional;
import org.ibtwin.app.internal.Console;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.formats.PartitionsFile;
import org.ibtwin.formats.PartitionsReader;
import org.jspecify.annotations.Nullable;

/** The options that say which partitions a fabric has. */
final class PartitionArguments extends OptionGroup {
    @Nullable
    Path path;

    @Nullable
    String managerPort;

    PartitionArguments() {
        option("--partitions", "FILE")
                .help("Apply OpenSM's partitions.conf, and show who can reach whom.")
                .into(Path.class, file -> path = file);
        option("--sm-port", "PORT")
                .help("The subnet manager's port, which partitions.conf calls SELF. sminfo prints its GUID.")
                .into(String.class, text -> managerPort = text);
    }

    /** Reads the partitions, if any were given, and tells the user what OpenSM would ignore. */
    Optional<PartitionTables> applyTo(Fabric fabric, Console console) {
        if (path == null) {
            if (managerPort != null) {
                throw new InputException("--sm-port only says what SELF means in a partitions.conf; add --partitions");
            }
            return Optional.empty();
        }
        PartitionsFile file = PartitionsReader.read(path);
        console.notices(file.notices());
        return Optional.of(
                managerPort == null
                        ? PartitionTables.of(fabric, file.partitions())
                        : PartitionTables.of(
                                fabric, file.partitions(), NodeLookup.of(fabric).port(managerPort)));
    }
}
