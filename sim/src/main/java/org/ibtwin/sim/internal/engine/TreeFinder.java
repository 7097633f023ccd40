package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.CongestionTree;
import org.jspecify.annotations.Nullable;

/**
 * Finds the congestion trees of one instant, between two windows.
 *
 * <p>A port is a branch if it has packets and next to no credit, because what it has sent still sits in the next
 * switch. It waits for the output that holds most of that. These waits lead to a port that is no branch: the root.
 */
final class TreeFinder {
    /** A port that is held to a part of its rate has credit for a packet now and then. */
    private static final int PACKETS_OF_SCARCE_CREDIT = 2;

    private final Network network;
    private final int bufferBlocks;
    private final int scarceBlocks;
    private final int mostHops;
    private final Map<PortLane, PortLane> waits = new LinkedHashMap<>();
    private final Map<Integer, Port> portsByLid = new HashMap<>();

    TreeFinder(Network network, Blueprint blueprint) {
        this.network = network;
        bufferBlocks = blueprint.bufferBlocks();
        scarceBlocks = PACKETS_OF_SCARCE_CREDIT * blueprint.packetBlocks();
        mostHops = blueprint.fabric().switches().size();
    }

    List<CongestionTree> trees(long nowPs) {
        for (LinkPort port : network.ports()) {
            for (int lanes = port.waitingLanes(); lanes != 0; lanes &= lanes - 1) {
                noteWait(port, Integer.numberOfTrailingZeros(lanes));
            }
        }
        Map<PortLane, List<PortLane>> branchesByRoot = new LinkedHashMap<>();
        for (PortLane branch : waits.keySet()) {
            PortLane root = rootOf(branch);
            if (root != null) {
                branchesByRoot.computeIfAbsent(root, _ -> new ArrayList<>()).add(branch);
            }
        }
        List<CongestionTree> trees = new ArrayList<>();
        branchesByRoot.forEach((root, branches) -> trees.add(tree(nowPs, root, branches)));
        return trees;
    }

    private void noteWait(LinkPort port, int lane) {
        if (port.credits(lane) >= scarceBlocks || !(network.port(port.port.peer()) instanceof SwitchPort input)) {
            return;
        }
        PortLane fullest = null;
        int mostBlocks = 0;
        int allBlocks = 0;
        for (SwitchPort output : input.owner.cabledPorts) {
            for (int lanes = output.waitingLanes(); lanes != 0; lanes &= lanes - 1) {
                int outputLane = Integer.numberOfTrailingZeros(lanes);
                int blocks = output.queue(outputLane).blocksFrom(input.slot, lane);
                allBlocks += blocks;
                if (blocks > mostBlocks) {
                    mostBlocks = blocks;
                    fullest = new PortLane(output, outputLane);
                }
            }
        }
        // Otherwise most of its credit is on a long cable, and nothing holds it up.
        if (fullest != null && allBlocks >= bufferBlocks / 4) {
            waits.put(new PortLane(port, lane), fullest);
        }
    }

    /** Returns null if the waits go round in a circle. */
    private @Nullable PortLane rootOf(PortLane branch) {
        PortLane at = branch;
        for (int steps = 0; steps <= waits.size(); steps++) {
            PortLane next = waits.get(at);
            if (next == null) {
                return at;
            }
            at = next;
        }
        return null;
    }

    private CongestionTree tree(long nowPs, PortLane root, List<PortLane> branches) {
        BitSet lidsAtRoot = new BitSet();
        root.port().visitFlows(root.lane(), (_, lid) -> lidsAtRoot.set(lid));
        Set<Port> ports = new LinkedHashSet<>();
        Set<Integer> flows = new LinkedHashSet<>();
        for (PortLane branch : branches) {
            ports.add(branch.port().port);
            branch.port().visitFlows(branch.lane(), (sourceLid, lid) -> {
                if (!lidsAtRoot.get(lid) && !leadsTo(root.port(), branch.port(), lid)) {
                    flows.add(sourceLid << 16 | lid);
                }
            });
        }
        return new CongestionTree(root.port().port, root.lane(), nowPs, List.copyOf(ports), victims(flows));
    }

    /** Tells whether the forwarding tables take a LID from one port to another. */
    private boolean leadsTo(LinkPort goal, LinkPort from, int lid) {
        LinkPort at = from;
        for (int hops = 0; at != null && !at.equals(goal) && hops < mostHops; hops++) {
            at = network.port(at.port.peer()) instanceof SwitchPort input ? input.owner.tableOutput(lid) : null;
        }
        return goal.equals(at);
    }

    private List<CongestionTree.Victim> victims(Set<Integer> flows) {
        List<CongestionTree.Victim> victims = new ArrayList<>();
        for (int flow : flows) {
            Port source = portOf(flow >>> 16);
            Port destination = portOf(flow & 0xFFFF);
            if (source != null && destination != null) {
                victims.add(new CongestionTree.Victim(source, destination));
            }
        }
        return victims;
    }

    /** Returns null for a multicast group. */
    private @Nullable Port portOf(int lid) {
        if (portsByLid.isEmpty()) {
            for (LinkPort port : network.ports()) {
                if (port instanceof AdapterPort adapter) {
                    for (int offset = 0; offset < 1 << adapter.lmc(); offset++) {
                        portsByLid.put(adapter.lid() + offset, port.port);
                    }
                }
            }
        }
        return portsByLid.get(lid);
    }
}
