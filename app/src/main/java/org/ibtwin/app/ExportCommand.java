package org.ibtwin.app;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.OutputFiles;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Notice;
import org.ibtwin.formats.CableCsvWriter;
import org.ibtwin.formats.DotWriter;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.IbnetdiscoverWriter;
import org.ibtwin.formats.SlurmTopologyWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Writes a fabric in another tool's format.",
        footer = {
            "  ibtwin export fabric.txt --as slurm -o topology.conf",
            "  ibtwin export fabric.txt --as dot | dot -Tsvg > fabric.svg"
        })
final class ExportCommand extends Subcommand {
    enum Format {
        IBNETDISCOVER,
        SLURM,
        DOT,
        CSV;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Mixin
    FabricArgument fabric = new FabricArgument();

    @Option(
            names = "--as",
            required = true,
            paramLabel = "FORMAT",
            description = "ibnetdiscover, which ibsim reads too; slurm, for topology.conf; dot, for Graphviz;"
                    + " or csv, a list of cables.")
    Format format = Format.IBNETDISCOVER;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to this file instead of standard output.")
    @Nullable
    Path output;

    @Override
    ExitStatus run(Console console) throws IOException {
        FabricFile file = fabric.read(console);
        console.notices(file.conflicts());
        if (output == null || output.toString().equals("-")) {
            write(file.fabric(), console.out(), console);
        } else {
            try (OutputFiles files = new OutputFiles()) {
                files.writeText(output, out -> write(file.fabric(), out, console));
                files.commit();
            }
        }
        return ExitStatus.SUCCESS;
    }

    private void write(Fabric content, Writer out, Console console) throws IOException {
        switch (format) {
            case IBNETDISCOVER -> IbnetdiscoverWriter.write(addressed(content, console), out);
            case SLURM -> console.notices(SlurmTopologyWriter.write(content, out));
            case DOT -> DotWriter.write(content, out);
            case CSV -> CableCsvWriter.write(content, out);
        }
    }

    /** A design has no LIDs, and tables fit its dump only if that has the ones that route gives. */
    private static Fabric addressed(Fabric content, Console console) {
        if (content.endPorts().stream().anyMatch(port -> port.lid() != Lids.NONE)) {
            return content;
        }
        console.notices(List.of(new Notice("lids-assigned", "the file has no LIDs; wrote those that route assigns")));
        return LidAssignment.complete(content).fabric();
    }
}
