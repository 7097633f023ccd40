package org.ibtwin.formats;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Notice;
import org.ibtwin.formats.internal.TextInput;

/** Joins the ports of draft nodes, and holds what each end says about a cable against the other. */
final class Cabling {
    private final TextInput input;
    private final List<Notice> conflicts = new ArrayList<>();
    private final Set<Set<DraftPort>> setAside = new HashSet<>();

    Cabling(TextInput input) {
        this.input = input;
    }

    List<Notice> conflicts() {
        return conflicts;
    }

    void add(CableLine line, DraftNode nearNode, DraftNode farNode) {
        DraftPort near = port(nearNode, line.near(), line.number());
        DraftPort far = port(farNode, line.far(), line.number());
        boolean known = near.leadsTo(far);
        if (line.mayBeCut() && !(known && Objects.equals(near.rate, line.rate()))) {
            input.noteCutOff(line.number());
            return;
        }
        nearNode.listAt(line.number());
        if (known) {
            settleRate(near, far, line);
        } else if (!connect(near, far, line)) {
            return;
        }
        learn(near, line.near(), line.number(), true);
        learn(far, line.far(), line.number(), false);
    }

    /** Takes a line that names no peer. Unless it says that the port {@code isDown}, another line may still do so. */
    void addUnlinked(int line, DraftNode node, CableEnd end, boolean isDown) {
        DraftPort port = port(node, end, line);
        if (isDown && port.peer != null && !isNamesake(port, end)) {
            throw disagreement(line, port, "has no cable");
        }
        node.listAt(line);
        if (port.peer == null) {
            port.cablingLine = isDown ? line : 0;
            learn(port, end, line, true);
        }
    }

    private DraftPort port(DraftNode node, CableEnd end, int line) {
        if (node.statedPortCount > 0 && end.port() > node.statedPortCount) {
            throw InputException.at(
                    input.name(),
                    line,
                    "a cable ends at port " + end.port() + " of " + node + ", but line " + node.ownLine + " gives it "
                            + node.statedPortCount + " ports; correct one of the two, or take the dump again");
        }
        return node.port(end.port());
    }

    /** Returns false if the cable had to be set aside. */
    private boolean connect(DraftPort near, DraftPort far, CableLine line) {
        if (near.equals(far)) {
            throw InputException.at(input.name(), line.number(), near + " is cabled to itself; correct this line");
        }
        requireFree(near, line.near(), far, line.number());
        requireFree(far, line.far(), near, line.number());
        if (near.peer != null || far.peer != null) {
            boolean nearIsTaken = near.peer != null;
            setAside(nearIsTaken ? near : far, nearIsTaken ? line.near() : line.far(), nearIsTaken ? far : near, line);
            return false;
        }
        near.peer = far;
        far.peer = near;
        near.rate = far.rate = line.rate();
        near.cablingLine = far.cablingLine = line.number();
        return true;
    }

    private void requireFree(DraftPort port, CableEnd end, DraftPort peer, int line) {
        if (port.cablingLine != 0 && !isNamesake(port, end)) {
            throw disagreement(line, port, "leads to " + peer);
        }
    }

    /** Tells whether a line has the GUID of a known port but another LID, as when two devices share a GUID. */
    private static boolean isNamesake(DraftPort port, CableEnd end) {
        DraftPort address = port.address();
        return end.guid() != 0 && end.guid() == address.guid && hasOtherLid(address, end);
    }

    private static boolean hasOtherLid(DraftPort address, CableEnd end) {
        return end.lid() != CableEnd.NO_LID && address.lid != CableEnd.NO_LID && end.lid() != address.lid;
    }

    private void setAside(DraftPort taken, CableEnd end, DraftPort other, CableLine line) {
        if (other.node.description.isEmpty()) {
            other.node.description = (end.equals(line.near()) ? line.far() : line.near()).description();
        }
        if (setAside.add(Set.of(taken, other))) {
            conflicts.add(new Notice(
                    "cabled-twice",
                    input.place(line.number()) + ": " + taken + " is cabled twice: here with LID " + end.lid() + " to "
                            + other + ", and on line " + taken.cablingLine + " with LID " + taken.address().lid + " to "
                            + taken.peer + "; two devices may share this GUID"));
        }
    }

    private InputException disagreement(int line, DraftPort port, String claim) {
        String earlier = port.peer == null ? "has no cable" : "leads to " + port.peer;
        return InputException.at(
                input.name(),
                line,
                "the two ends of a cable disagree: here " + port + " " + claim + ", but on line " + port.cablingLine
                        + " it " + earlier + "; correct one of the two lines, or take the dump again");
    }

    private void settleRate(DraftPort near, DraftPort far, CableLine line) {
        LinkRate earlier = near.rate;
        LinkRate rate = line.rate();
        if (earlier != null && rate != null && earlier.compareTo(rate) != 0) {
            input.notices()
                    .add(
                            "rate-mismatch",
                            input.place(line.number()),
                            "kept the first rate where the two ends of a cable give different ones",
                            rate + " on line " + line.number() + " but " + earlier + " on line " + near.cablingLine);
        }
        near.rate = far.rate = earlier != null ? earlier : rate;
    }

    /** Fills in what is still unknown. What a port says about itself overrules what its peer said. */
    private void learn(DraftPort port, CableEnd end, int line, boolean own) {
        DraftPort address = port.address();
        if (hasOtherLid(address, end)) {
            input.notices()
                    .add(
                            "lid-mismatch",
                            input.place(line),
                            "a node shows up under two LIDs, so they changed during the dump or two nodes share a GUID",
                            port.node + " has " + address.lid + ", but " + end.lid() + " on line " + line);
        }
        boolean overrules = own && !port.node.isSwitch();
        if (end.lid() != CableEnd.NO_LID && (overrules || address.lid == CableEnd.NO_LID)) {
            address.lid = end.lid();
            address.lmc = end.lmc();
        }
        if (end.guid() != 0 && (overrules || address.guid == 0)) {
            address.guid = end.guid();
        }
        if (port.label.isEmpty()) {
            port.label = end.label();
        }
        if (port.node.description.isEmpty()) {
            port.node.description = end.description();
        }
        port.listed |= own;
    }
}
