package org.ibtwin.sim.internal.engine;

import static org.ibtwin.sim.internal.engine.ReductionTree.WINDOW;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.PKeys;

/**
 * A tree of switches that adds up what a group of ranks send, in the manner of SHARP. Each switch waits for one
 * packet from each of its children and sends one on; the root sends the sum down the tree. Nothing is sent again.
 *
 * <p>A switch holds the sums in memory of its own. In its input buffers, those of trees with different roots could wait for
 * each other in a circle.
 */
final class Reduction extends Cargo {
    /** One switch of the tree. Only that switch's thread counts here. */
    private static final class Stage {
        final List<Integer> children = new ArrayList<>();
        final int[] arrived = new int[WINDOW];
        int parent = -1;
    }

    private final Map<Node, Stage> stages = new HashMap<>();
    private final Map<Port, RunningRank> ranks = new HashMap<>();

    Reduction(List<RunningRank> all, ReductionTree tree) {
        all.forEach(rank -> ranks.put(rank.port.port, rank));
        for (Port up : tree.uplinks()) {
            stages.computeIfAbsent(up.peer().node(), _ -> new Stage())
                    .children
                    .add(up.peer().number());
            if (up.node().isSwitch()) {
                stages.computeIfAbsent(up.node(), _ -> new Stage()).parent = up.number();
            }
        }
    }

    static int placeOf(long psn) {
        return (int) (psn % WINDOW);
    }

    /** Takes a packet that a switch has received whole. Returns false if it has no business there. */
    boolean pass(long nowPs, int packet, Switch at, SwitchPort input) {
        Stage stage = stages.get(at.node);
        if (stage == null) {
            return false;
        }
        if (input.slot != stage.parent) {
            int place = placeOf(input.packets.psn(packet));
            if (++stage.arrived[place] < stage.children.size()) {
                input.drop(nowPs, packet);
                return true;
            }
            stage.arrived[place] = 0;
            if (stage.parent >= 0) {
                Fanout.resend(nowPs, packet, input, List.of(at.port(stage.parent)));
                return true;
            }
            // Otherwise a limited member would take a sum or not by who came last.
            input.packets.setPkey(packet, PKeys.asFullMember(input.packets.pkey(packet)));
        }
        Fanout.resend(
                nowPs, packet, input, stage.children.stream().map(at::port).toList());
        return true;
    }

    @Override
    boolean arrive(long nowPs, int packet, AdapterPort port) {
        Objects.requireNonNull(ranks.get(port.port)).reducer().receive(nowPs, packet);
        return true;
    }

    @Override
    Sighting.Contents contents(Packets packets, int packet) {
        return new Sighting.Contents();
    }
}
