package org.ibtwin.formats;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.CablePlan.Cable;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.fabric.Notice;
import org.ibtwin.formats.internal.Csv;
import org.ibtwin.formats.internal.Limits;
import org.ibtwin.formats.internal.TextInput;
import org.ibtwin.formats.internal.observed.Ibdiagnet;

/**
 * Reads a cable plan, and tells its format by content: a cable list in CSV, UFM's {@code .ndt}, an ibdm {@code .topo}
 * of plain switches, or anything that {@link FabricReader} reads. Input that cannot be used gives an {@link
 * InputException}.
 */
public final class PlanReader {
    private PlanReader() {}

    public static PlanFile read(Path path) {
        return read(path, NodeNameMap.empty());
    }

    /** As {@link #read(Path)}, with names for the nodes of a plan that is a dump. */
    public static PlanFile read(Path path, NodeNameMap names) {
        if (Ibdiagnet.hasWrittenTo(path)) {
            return planOf(FabricReader.read(path, names), path.toString(), List.of());
        }
        try (TextInput input = TextInput.open(path, Limits.MAX_HELD_BYTES)) {
            List<String> lines = lines(input);
            // A table of ibdiagnet's would pass for a cable list.
            if (lines.stream()
                    .limit(Csv.MAX_TITLE_LINES)
                    .anyMatch(line -> Ibdiagnet.formatStartedBy(line).isPresent())) {
                return dumped(lines, input, names);
            }
            Optional<List<Cable>> cables =
                    CableListParser.parse(lines, input).or(() -> IbdmTopologyParser.parse(lines, input));
            return cables.isPresent() ? listed(cables.get(), input) : dumped(lines, input, names);
        }
    }

    /**
     * Reads a cable list with what it says of each cable, in columns such as {@code length}, {@code medium} and {@code
     * fec}. {@link #read(Path)} passes over those.
     */
    public static PlanFile readCables(Path path) {
        try (TextInput input = TextInput.open(path, Limits.MAX_HELD_BYTES)) {
            List<Cable> cables =
                    CableListParser.parseDescribed(lines(input), input).orElse(List.of());
            if (cables.stream().allMatch(cable -> cable.spec().equals(LinkSpec.defaults()))) {
                throw new InputException(input.name() + ": no cable is described here; give each a row under a heading"
                        + " such as from_node,from_port,to_node,to_port,length,medium,fec");
            }
            return listed(cables, input);
        }
    }

    /** The text is held, since the path may be a pipe, which can be read only once. */
    private static List<String> lines(TextInput input) {
        List<String> lines = new ArrayList<>();
        while (input.next()) {
            lines.add(input.isLineWhole() ? input.line() + "\n" : input.line());
        }
        return lines;
    }

    private static PlanFile listed(List<Cable> cables, TextInput input) {
        List<Notice> notices = input.notices().toList();
        if (cables.isEmpty()) {
            throw new InputException(input.name() + ": the plan has no cable; give each a row with both its ends"
                    + (notices.isEmpty() ? "" : " (" + notices.getFirst().message() + ")"));
        }
        return new PlanFile(new CablePlan(input.name(), cables, false), notices);
    }

    private static PlanFile dumped(List<String> lines, TextInput input, NodeNameMap names) {
        byte[] text = String.join("", lines).getBytes(StandardCharsets.UTF_8);
        FabricFile dump;
        try {
            dump = FabricReader.read(new ByteArrayInputStream(text), input.name(), names);
        } catch (InputException e) {
            throw new InputException(
                    e.getMessage() + ". If it is a cable list, give it a heading row such as"
                            + " from_node,from_port,to_node,to_port",
                    e);
        }
        return planOf(dump, input.name(), input.notices().toList());
    }

    private static PlanFile planOf(FabricFile dump, String source, List<Notice> earlier) {
        List<Notice> notices = new ArrayList<>(earlier);
        notices.addAll(dump.notices());
        notices.addAll(dump.conflicts());
        return new PlanFile(CablePlan.of(source, dump.fabric()), notices);
    }
}
