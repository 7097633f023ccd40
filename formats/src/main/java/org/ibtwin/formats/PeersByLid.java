package org.ibtwin.formats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Lids;
import org.ibtwin.formats.internal.TextInput;
import org.jspecify.annotations.Nullable;

/** Finds the far ends of plain iblinkinfo, which has only LID, port and description for them. None need be unique. */
final class PeersByLid {
    private final TextInput input;
    private final FabricDraft draft;
    private final List<Listed> cables = new ArrayList<>();
    private final Map<Address, Set<DraftNode>> nodesByAddress = new HashMap<>();
    private final Map<View, Set<DraftNode>> nodesByView = new HashMap<>();

    private record Listed(DraftNode node, CableLine cable) {}

    private record Address(int lid, String description) {
        Address {
            description = description.strip();
        }
    }

    /** A cable as the line at one of its ends shows it. */
    private record View(Address near, int nearPort, Address far, int farPort) {
        View reversed() {
            return new View(far, farPort, near, nearPort);
        }
    }

    PeersByLid(TextInput input, FabricDraft draft) {
        this.input = input;
        this.draft = draft;
    }

    void addPort(DraftNode node, CableEnd end) {
        add(nodesByAddress, new Address(end.lid(), node.description), node);
    }

    void addCable(DraftNode node, CableLine cable) {
        Listed listed = new Listed(node, cable);
        cables.add(listed);
        node.listAt(cable.number());
        addPort(node, cable.near());
        add(nodesByView, view(listed), node);
    }

    void connectAll() {
        for (Listed listed : cables) {
            CableLine cable = listed.cable();
            DraftNode peer = peerOf(view(listed), cable);
            if (peer != null) {
                draft.cabling().add(cable, listed.node(), peer);
            } else {
                input.notices()
                        .add(
                                "ambiguous-peer",
                                input.place(cable.number()),
                                "left out cables whose peers share LID and description; iblinkinfo -l tells them apart",
                                "line " + cable.number());
            }
        }
    }

    private @Nullable DraftNode peerOf(View view, CableLine cable) {
        Set<DraftNode> answering = nodesByView.getOrDefault(view.reversed(), Set.of());
        boolean hasLid = Lids.isValid(view.far().lid(), 0);
        if (!answering.isEmpty()) {
            // Where two lines look alike and one answers, a valid LID makes that a contradiction, not a doubt.
            return hasLid || nodesByView.getOrDefault(view, Set.of()).size() == 1 ? only(answering) : null;
        }
        Set<DraftNode> addressed = nodesByAddress.get(view.far());
        if (addressed == null && hasLid) {
            addressed = nodesByAddress.get(new Address(view.far().lid(), ""));
        }
        if (addressed != null) {
            return hasLid ? only(addressed) : null;
        }
        return unlistedPeer(view.far(), hasLid, cable);
    }

    /** Old versions, and {@code --switches-only}, list no adapters. Without a LID, each cable leads to a new one. */
    private DraftNode unlistedPeer(Address address, boolean hasLid, CableLine cable) {
        String identity = address.description() + (hasLid ? " lid " + address.lid() : " line " + cable.number());
        return draft.node(null, Guids.fromName(identity), GuidOrigin.NAME);
    }

    private static View view(Listed listed) {
        CableEnd near = listed.cable().near();
        CableEnd far = listed.cable().far();
        return new View(
                new Address(near.lid(), listed.node().description),
                near.port(),
                new Address(far.lid(), far.description()),
                far.port());
    }

    private static @Nullable DraftNode only(Set<DraftNode> nodes) {
        return nodes.size() == 1 ? nodes.iterator().next() : null;
    }

    private static <K> void add(Map<K, Set<DraftNode>> index, K key, DraftNode node) {
        index.computeIfAbsent(key, _ -> new LinkedHashSet<>()).add(node);
    }
}
