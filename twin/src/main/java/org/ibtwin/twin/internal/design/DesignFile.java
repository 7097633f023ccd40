package org.ibtwin.twin.internal.design;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.ibtwin.design.internal.Cable;
import org.ibtwin.design.internal.Connection;
import org.ibtwin.design.internal.Design;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Notice;
import org.ibtwin.formats.IbnetdiscoverWriter;
import org.ibtwin.formats.SlurmTopologyWriter;
import org.ibtwin.formats.internal.Csv;

/** The files from which a design is ordered, cabled and brought up. */
public enum DesignFile {
    FABRIC("fabric.txt"),
    PARTS("parts.csv"),
    CABLES("cables.csv"),
    MASTER("opensm.conf"),
    STANDBY("opensm-standby.conf"),
    PARTITIONS("partitions.conf"),
    SLURM("topology.conf"),
    PICTURE("topology.svg");

    /** The file that makes a folder a design's, whichever of the others it has lost. */
    public static final String RECORD_NAME = "design.json";

    private final String fileName;

    DesignFile(String fileName) {
        this.fileName = fileName;
    }

    public String fileName() {
        return fileName;
    }

    public Path in(Path folder) {
        return folder.resolve(fileName);
    }

    /** Returns the folder of the design that a path names, by that folder or by its record. */
    public static Optional<Path> folderOf(Path path) {
        return path.endsWith(RECORD_NAME)
                ? Optional.of(requireNonNullElse(path.getParent(), Path.of(".")))
                : Optional.of(path).filter(folder -> Files.exists(folder.resolve(RECORD_NAME)));
    }

    /** Returns the fabric's file of the design that a path names, and else the path itself. */
    public static Path fabricAt(Path path) {
        return folderOf(path).map(FABRIC::in).orElse(path);
    }

    /** Takes the design's fabric too, since that is slow to build. */
    public void write(Proposal proposal, Fabric fabric, Writer out, Consumer<List<Notice>> notices) throws IOException {
        Design design = proposal.design();
        switch (this) {
            case FABRIC -> IbnetdiscoverWriter.write(fabric, out);
            case PARTS -> proposal.figures().bill().writeCsv(out);
            case CABLES -> writeCables(design, out);
            case MASTER -> out.write(ManagerFiles.master(design));
            case STANDBY -> out.write(ManagerFiles.standby(design));
            case PARTITIONS -> out.write(ManagerFiles.PARTITIONS);
            case SLURM -> notices.accept(SlurmTopologyWriter.write(fabric, out));
            case PICTURE -> Picture.of(design).write(out);
        }
    }

    /** It has no GUIDs, so that it fits the real fabric once that is built and named. */
    private static void writeCables(Design design, Writer out) throws IOException {
        out.write("label,from_node,from_port,to_node,to_port,rate,length,medium,fec,from_place,to_place\n");
        for (Cable cable : design.cables()) {
            Connection link = cable.link();
            Csv.writeRow(
                    out,
                    cable.label(),
                    link.fromNode(design.needs()),
                    link.fromNodePort(design.needs()),
                    link.to().name(),
                    link.toPort(),
                    cable.rate(),
                    Bill.plain(cable.metres()) + "m",
                    cable.medium(),
                    cable.fec(),
                    design.placeOf(link.from()),
                    design.placeOf(link.to()));
        }
    }
}
