package org.ibtwin.formats;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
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
        return new FabricFile(fabric, format, notices, List.of());
    }

    private boolean parse() {
        for (FabricParser parser : parsers) {
            try {
                parser.read(input.cursor());
                parsers = List.of(parser);
                return true;
            } catch (UnreadableLineException e) {
                parser.skipLine();
            }
        }
        return false;
    }
}
