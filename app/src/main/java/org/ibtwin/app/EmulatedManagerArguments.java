package org.ibtwin.app;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.ibtwin.app.internal.Console;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Partition;
import org.ibtwin.formats.PartitionsFile;
import org.ibtwin.formats.PartitionsReader;
import org.ibtwin.twin.internal.emulation.EmulationOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say who manages an emulated subnet. */
final class EmulatedManagerArguments {
    enum Program {
        IBTWIN,
        NONE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final int HELP_ORDER = 10;
    private static final int HIGHEST_PRIORITY = 15;

    @Option(
            names = "--sm",
            paramLabel = "ibtwin|none",
            order = HELP_ORDER,
            description = "The subnet manager. With none, the fabric waits unconfigured for one that you start.")
    Program program = Program.IBTWIN;

    @Option(
            names = "--sm-priority",
            paramLabel = "N",
            order = HELP_ORDER + 1,
            description = "Its priority against other managers, from 0 to 15. The default is 0.")
    @Nullable
    Integer priority;

    @Option(
            names = "--sm-host",
            paramLabel = "NODE[:PORT]",
            order = HELP_ORDER + 2,
            description = "Where it runs. The default is a neighbour of --host.")
    @Nullable
    String host;

    @Option(
            names = "--partitions",
            paramLabel = "FILE",
            order = HELP_ORDER + 3,
            description = "Set up the partitions of OpenSM's partitions.conf.")
    @Nullable
    Path partitions;

    @Option(names = "--explain", order = HELP_ORDER + 4, description = "Tell step by step what the manager does.")
    boolean explain;

    Optional<EmulationOptions.Manager> choice(Console console, DoubleConsumer progress) {
        if (program == Program.NONE) {
            if (priority != null || host != null || partitions != null || explain) {
                throw new InputException("with --sm none our manager does not run; leave out --sm-priority,"
                        + " --sm-host, --partitions and --explain");
            }
            return Optional.empty();
        }
        int rank = Objects.requireNonNullElse(priority, 0);
        if (rank < 0 || rank > HIGHEST_PRIORITY) {
            throw new InputException("--sm-priority takes 0 to " + HIGHEST_PRIORITY + ", not " + rank);
        }
        Consumer<String> explanation = console::remark;
        return Optional.of(new EmulationOptions.Manager(
                Optional.ofNullable(host),
                rank,
                Optional.ofNullable(partitions).map(file -> read(file, console)),
                explain ? Optional.of(explanation) : Optional.empty(),
                explain ? _ -> {} : progress));
    }

    private static List<Partition> read(Path path, Console console) {
        PartitionsFile file = PartitionsReader.read(path);
        console.notices(file.notices());
        return file.partitions();
    }
}
