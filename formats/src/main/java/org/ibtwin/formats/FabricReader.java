package org.ibtwin.formats;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.observed.Measurements;
import org.ibtwin.formats.internal.LineCursor;
import org.ibtwin.formats.internal.TextInput;
import org.ibtwin.formats.internal.UnreadableLineException;
import org.ibtwin.formats.internal.observed.Ibdiagnet;
import org.ibtwin.formats.internal.observed.Observations;
import org.ibtwin.formats.internal.observed.SnapshotReader;

/**
 * Reads a fabric in any {@link FabricFormat}, gzipped or not, and tells the format by content. Input that cannot be
 * used gives an {@link InputException}.
 */
public final class FabricReader {
    private final TextInput input;
    private final FabricDraft draft;
    private final DiscoveryLog log;

    /** All of them, until one has understood a line. */
    private List<FabricParser> parsers;

    private FabricReader(TextInput input) {
        this.input = input;
        this.draft = new FabricDraft(input);
        this.log = new DiscoveryLog(input);
        this.parsers = List.of(
                new TopologyParser(input, draft),
                new PortListParser(input, draft),
                new LinkInfoParser(input, draft),
                new LstParser(input, draft));
    }

    /** Reads a file, or the folder that ibdiagnet wrote. What ibdiagnet measured of the links comes with them. */
    public static FabricFile read(Path path) {
        return read(path, NodeNameMap.empty());
    }

    public static FabricFile read(Path path, NodeNameMap names) {
        if (Ibdiagnet.hasWrittenTo(path)) {
            return of(SnapshotReader.readIbdiagnet(path, names), FabricFormat.IBDIAGNET, path.toString(), names);
        }
        return read(TextInput.open(path), names);
    }

    /** Reads a stream to its end and closes it. Messages call it {@code name}. */
    public static FabricFile read(InputStream stream, String name) {
        return read(stream, name, NodeNameMap.empty());
    }

    public static FabricFile read(InputStream stream, String name, NodeNameMap names) {
        return read(TextInput.of(stream, name), names);
    }

    /**
     * Adds what files or folders of ibdiagnet, mlxlink, lspci or sysfs say of the fabric's cables and slots. Their notices follow the file's own.
     */
    public static FabricFile withMeasurements(FabricFile file, List<Path> paths) {
        Observations read = SnapshotReader.read(paths, NodeNameMap.empty());
        if (read.snapshots().stream().noneMatch(Measurements::areIn)) {
            throw new InputException(
                    Listing.of(paths, 1)
                            + ": nothing here tells of an InfiniBand link's cable, FEC or error rate, or of a PCIe slot; give the output of mlxlink -c -m, ibdiagnet --get_cable_info --get_phy_info or sudo lspci -vv");
        }
        List<Notice> notices = new ArrayList<>(file.notices());
        notices.addAll(read.notices());
        Fabric fabric = Measurements.applyTo(file.fabric(), read.snapshots(), notices::add);
        return new FabricFile(fabric, file.format(), notices, file.conflicts());
    }

    private static FabricFile read(TextInput input, NodeNameMap names) {
        try (input) {
            return new FabricReader(input).readAll(names);
        }
    }

    private FabricFile readAll(NodeNameMap names) {
        while (input.next()) {
            LineCursor line = input.cursor();
            if (line.take('#')) {
                log.readComment(line);
            } else if (!line.atEnd() && !parse()) {
                Optional<FabricFormat> other =
                        parsers.size() > 1 ? Ibdiagnet.formatStartedBy(input.line()) : Optional.empty();
                if (other.isPresent()) {
                    return of(SnapshotReader.readRest(input, names), other.get(), input.name(), names);
                }
                log.readOtherLine();
            }
        }
        if (parsers.size() > 1) {
            throw log.noFabric();
        }
        FabricFormat format = parsers.getFirst().finish();
        Fabric fabric = draft.build(names);
        if (fabric.nodes().isEmpty()) {
            throw input.error("the file ends before its first node is complete; take the dump again");
        }
        log.noteFailures(fabric);
        List<Notice> notices = new ArrayList<>(input.notices().toList());
        notices.addAll(names.noticesFor(fabric));
        return new FabricFile(fabric, format, notices, draft.conflicts());
    }

    private static FabricFile of(Observations read, FabricFormat format, String source, NodeNameMap names) {
        String reason =
                read.notices().isEmpty() ? "" : " (" + read.notices().getFirst().message() + ")";
        Fabric fabric = read.fabric()
                .orElseThrow(() ->
                        new InputException(source + ": no cable could be read" + reason + "; run ibdiagnet again"));
        List<Notice> notices = new ArrayList<>(read.notices());
        notices.addAll(names.noticesFor(fabric));
        Fabric measured = Measurements.applyTo(fabric, read.snapshots(), notices::add);
        return new FabricFile(measured, format, notices, List.of());
    }

    private boolean parse() {
        for (FabricParser parser : parsers) {
            try {
                parser.read(input.cursor());
                parsers = parsers.size() == 1 ? parsers : List.of(parser);
                return true;
            } catch (UnreadableLineException e) {
                parser.skipLine();
            }
        }
        return false;
    }
}
