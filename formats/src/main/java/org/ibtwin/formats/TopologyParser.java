package org.ibtwin.formats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.formats.internal.Limits;
import org.ibtwin.formats.internal.LineCursor;
import org.ibtwin.formats.internal.Rates;
import org.ibtwin.formats.internal.TextInput;
import org.jspecify.annotations.Nullable;

/** Reads ibnetdiscover's topology files, and ibsim's net files, which have the same grammar. */
final class TopologyParser implements FabricParser {
    private final TextInput input;
    private final FabricDraft draft;
    private final List<TopologyRecord> records = new ArrayList<>();

    /** Gathers the assignments for the next heading. */
    private TopologyRecord upcoming = new TopologyRecord();

    /** The record that port lines belong to. */
    private @Nullable TopologyRecord current;

    private IbsimRate fileRate = IbsimRate.NOT_GIVEN;
    private boolean endsInAssignment;
    private boolean givesPortGuids;
    private int lastReadLine;

    /** The nodes by id. Several share one only if they share a GUID. */
    private final Map<String, List<Entry>> entries = new HashMap<>();

    private record Entry(TopologyRecord record, DraftNode node) {}

    TopologyParser(TextInput input, FabricDraft draft) {
        this.input = input;
        this.draft = draft;
    }

    @Override
    public void read(LineCursor line) {
        if (line.peek() == '[') {
            readPort(line);
        } else if (upcoming.readAssignment(line)) {
            current = null;
            endsInAssignment = true;
        } else if (!readFileRate(line)) {
            readHeading(line);
        }
        lastReadLine = input.lineNumber();
    }

    @Override
    public void skipLine() {
        // ibsim's records have no assignments to part them. There, what follows a gap may have been a heading.
        if (input.lineNumber() > lastReadLine + 1 && input.cursor().peek() != '[' && !givesPortGuids) {
            current = null;
        }
        lastReadLine = input.lineNumber();
    }

    private boolean readFileRate(LineCursor line) {
        int option = line.take("width=") ? 'w' : line.take("speed=") ? 's' : line.take("extspeed=") ? 'e' : 0;
        if (option != 0) {
            fileRate = fileRate.with(option, line);
        }
        return option != 0;
    }

    private void readHeading(LineCursor line) {
        NodeKind kind = keyword(line);
        current = null;
        upcoming.readHeading(kind, line, input.lineNumber());
        open();
    }

    private static NodeKind keyword(LineCursor line) {
        if (line.take("Switch")) {
            return NodeKind.SWITCH;
        }
        if (line.take("Ca") || line.take("Hca")) {
            return NodeKind.ADAPTER;
        }
        LineCursor.require(line.take("Rt") || line.take("Router"));
        return NodeKind.ROUTER;
    }

    private TopologyRecord open() {
        if (records.size() == Limits.MAX_NODES) {
            throw draft.tooManyNodes();
        }
        TopologyRecord opened = upcoming;
        records.add(opened);
        givesPortGuids |= opened.portGuid != 0;
        current = opened;
        upcoming = new TopologyRecord();
        endsInAssignment = false;
        return opened;
    }

    private void readPort(LineCursor line) {
        TopologyRecord record = current;
        boolean onSwitch = (record == null ? upcoming : record).kind == NodeKind.SWITCH;
        TopologyPortLine port = TopologyPortLine.read(line, input.lineNumber(), onSwitch, fileRate);
        if (record == null) {
            upcoming.recoverHeading(input.lineNumber());
            record = open();
        }
        LineCursor.require(record.ports.size() < Node.MAX_PORTS);
        record.ports.add(port);
        givesPortGuids |= (port.cable().near().guid() | port.cable().far().guid()) != 0;
    }

    @Override
    public FabricFormat finish() {
        if (endsInAssignment) {
            input.noteCutOff(input.lineNumber());
        }
        List<Entry> listed = new ArrayList<>(records.size());
        for (TopologyRecord record : records) {
            listed.add(new Entry(record, nodeOf(record)));
        }
        for (Entry entry : listed) {
            for (TopologyPortLine port : entry.record().ports) {
                draft.cabling().add(port.cable(), entry.node(), peerOf(entry.record(), port));
            }
        }
        if (givesPortGuids) {
            return FabricFormat.IBNETDISCOVER;
        }
        applyIbsimDefaults();
        return FabricFormat.IBSIM;
    }

    /** A second record of an id is another device with the same GUID, unless it only says the same again. */
    private DraftNode nodeOf(TopologyRecord record) {
        List<Entry> namesakes = namesakes(record.id);
        for (Entry earlier : namesakes) {
            if (repeats(record, earlier.record())) {
                String thisCase = earlier.node() + " on lines " + earlier.record().line + " and " + record.line;
                input.notices().add("repeated-node", input.place(record.line), "merged repeated records", thisCase);
                return earlier.node();
            }
        }
        if (namesakes.size() == Limits.MAX_NODES_PER_GUID) {
            String problem = "more than the limit of " + Limits.MAX_NODES_PER_GUID + " nodes share this GUID or name";
            throw InputException.at(input.name(), record.line, problem);
        }
        DraftNode node = record.addTo(draft);
        namesakes.add(new Entry(record, node));
        return node;
    }

    private static boolean repeats(TopologyRecord record, TopologyRecord earlier) {
        for (TopologyPortLine port : record.ports) {
            CableLine cable = port.cable();
            if (earlier.lists(cable.near().port(), port.peerId(), cable.far().port())) {
                return true;
            }
        }
        return record.ports.isEmpty() && record.description.equals(earlier.description);
    }

    private DraftNode peerOf(TopologyRecord record, TopologyPortLine port) {
        List<Entry> candidates = namesakes(port.peerId());
        if (candidates.isEmpty()) {
            TopologyRecord peer = TopologyRecord.ofPeer(port.peerId());
            candidates.add(new Entry(peer, peer.addTo(draft)));
        }
        return (candidates.size() == 1 ? candidates.getFirst() : tellApart(candidates, record.id, port)).node();
    }

    /** Picks the namesake that lists the cable too or, in a cut-off dump, the only one that has room for it. */
    private Entry tellApart(List<Entry> namesakes, String nearId, TopologyPortLine port) {
        CableLine cable = port.cable();
        List<Entry> free = new ArrayList<>();
        for (Entry namesake : namesakes) {
            if (namesake.record().lists(cable.far().port(), nearId, cable.near().port())) {
                return namesake;
            }
            if (namesake.record().port(cable.far().port()) == null) {
                free.add(namesake);
            }
        }
        if (free.size() == 1 || cable.mayBeCut()) {
            // A half line adds no cable, so any node will do for it.
            return free.isEmpty() ? namesakes.getFirst() : free.getFirst();
        }
        throw InputException.at(
                input.name(),
                cable.number(),
                "lines " + namesakes.get(0).record().line + " and "
                        + namesakes.get(1).record().line + " both describe " + Descriptions.printable(port.peerId())
                        + ", and neither lists this cable; add it to one");
    }

    private List<Entry> namesakes(String id) {
        List<Entry> namesakes = entries.get(id);
        if (namesakes == null) {
            namesakes = new ArrayList<>(1);
            entries.put(id, namesakes);
        }
        return namesakes;
    }

    /** ibsim numbers the ports of an adapter on from its node GUID. */
    private void applyIbsimDefaults() {
        draft.assumeRate(Rates.BASE);
        for (List<Entry> namesakes : entries.values()) {
            for (Entry entry : namesakes) {
                DraftNode node = entry.node();
                node.inferKind();
                for (int port = 1; !node.isSwitch() && port <= node.portCount(); port++) {
                    node.port(port).guid = node.guid + port;
                }
            }
        }
    }
}
