package org.ibtwin.sim.internal.flow;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortGroups;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.engine.GroupKeeper;
import org.jspecify.annotations.Nullable;

/**
 * Follows one stream of packets through the subnet, hop by hop.
 *
 * <p>Under adaptive routing, a switch divides it among the working ports of its group, each by the rate of the way that
 * lies behind it. That stands for the back pressure by which a real switch feels a slow link further on.
 */
final class PathSearch {
    /**
     * What the packets carry.
     *
     * @param keeper if they are routed adaptively
     */
    record Header(
            int destinationLid,
            int serviceLevel,
            int pkey,
            @Nullable GroupKeeper keeper) {}

    /** What reaches a node after the same number of hops. */
    private record Arrival(Port input, double share, long latencyPs) {
        Arrival plus(Arrival other) {
            return new Arrival(input, share + other.share, Math.max(latencyPs, other.latencyPs));
        }
    }

    /** A switch that all traffic of a branch passes, and at which it has ways that differ. */
    private record Fork(int hop, List<Pipe> exits, Collection<List<Pipe>> ways) {}

    private final Subnet subnet;
    private final Pipes pipes;
    private final Header header;
    private final Port source;
    private final Port destination;
    private final List<Path.Leg> legs = new ArrayList<>();
    private final List<Loss> losses = new ArrayList<>();
    private final Map<Node, Double> rateOnwards = new HashMap<>();

    private List<Arrival> arrivals = new ArrayList<>(1);
    private long latencyPs;
    private int hop;

    /** The first that the last search met, after its turns. */
    private @Nullable Fork fork;

    /** Those to take, while one branch is followed. */
    private List<Branch.Turn> turns = List.of();

    /** How many branches there would be, if all had forked as this one has so far. */
    private int branchCount = 1;

    PathSearch(Subnet subnet, Pipes pipes, Header header, Port source, Port destination) {
        this.subnet = subnet;
        this.pipes = pipes;
        this.header = header;
        this.source = source;
        this.destination = destination;
    }

    /** Traffic that has passed more switches than there are is in a loop, and is dropped as by the packet engine. */
    Path follow() {
        legs.clear();
        losses.clear();
        latencyPs = 0;
        hop = 0;
        fork = null;
        leave(pipes.from(source), 0, 1, 0);
        for (hop = 1; !arrivals.isEmpty(); hop++) {
            Collection<Arrival> present = arrivals.size() == 1 ? arrivals : joined(arrivals);
            arrivals = new ArrayList<>(1);
            for (Arrival arrival : present) {
                if (!arrival.input.node().isSwitch()) {
                    deliver(arrival);
                } else if (hop <= subnet.fabric().switches().size()) {
                    forward(arrival);
                } else {
                    lose(arrival, Loss.Cause.REJECTED);
                }
            }
        }
        return new Path(legs, latencyPs, losses, pipes.ledger);
    }

    /** Returns the branches of the path that has been followed, or none if it has no fork. */
    List<Branch> branches(Path whole) {
        List<Branch> branches = new ArrayList<>();
        if (fork != null) {
            branchOut(whole, 1, branches);
        }
        return branches;
    }

    private static Collection<Arrival> joined(List<Arrival> arrivals) {
        Map<Node, Arrival> byNode = new LinkedHashMap<>();
        arrivals.forEach(arrival -> byNode.merge(arrival.input.node(), arrival, Arrival::plus));
        return byNode.values();
    }

    private void branchOut(Path path, double share, List<Branch> branches) {
        Fork next = fork;
        List<Branch.Turn> earlier = turns;
        if (next == null) {
            branches.add(new Branch(path, share, earlier));
            return;
        }
        int count = branchCount * next.ways.size();
        for (List<Pipe> way : next.ways) {
            branchCount = count;
            Branch.Turn turn = new Branch.Turn(next.hop, way, next.exits, path);
            turns = Stream.concat(earlier.stream(), Stream.of(turn)).toList();
            branchOut(follow(), share * turn.share(), branches);
        }
    }

    private void deliver(Arrival arrival) {
        Port port = arrival.input;
        if (!port.equals(destination) || (header.destinationLid ^ subnet.lid(port)) >> subnet.lmc(port) != 0) {
            lose(arrival, Loss.Cause.REJECTED);
        } else if (!pipes.keysOf(port).accepts(header.pkey)) {
            lose(arrival, Loss.Cause.BAD_KEY);
        } else {
            latencyPs = Math.max(latencyPs, arrival.latencyPs);
        }
    }

    private void forward(Arrival arrival) {
        List<Pipe> exits = exits(arrival.input.node());
        if (!pipes.from(arrival.input).letsIn(header.pkey)) {
            lose(arrival, Loss.Cause.FILTERED_IN);
        } else if (exits.isEmpty()) {
            lose(arrival, Loss.Cause.REJECTED);
        } else if (exits.size() == 1) {
            leave(exits.getFirst(), arrival.input.number(), arrival.share, arrival.latencyPs);
        } else {
            divide(arrival, onBranch(arrival, exits));
        }
    }

    private void divide(Arrival arrival, List<Pipe> exits) {
        double sharePerRate = arrival.share / totalRate(exits);
        exits.forEach(exit -> leave(exit, arrival.input.number(), sharePerRate * rateBy(exit), arrival.latencyPs));
    }

    /** Keeps to the turn that is set for this hop, or notes a fork. */
    private List<Pipe> onBranch(Arrival arrival, List<Pipe> exits) {
        for (Branch.Turn turn : turns) {
            if (turn.hop() == hop) {
                return turn.taken();
            }
        }
        if (fork == null && arrival.share * Resource.SLACK > 1) {
            Ways offered =
                    new Ways(pipes.kinds, Objects.requireNonNull(header.keeper).groups(), exits);
            Collection<List<Pipe>> ways =
                    turns.isEmpty() ? offered.atFirstFork() : offered.atLaterFork(branchCount, this::rateBy);
            fork = ways.size() > 1 ? new Fork(hop, exits, ways) : null;
        }
        return exits;
    }

    private void leave(Pipe exit, int inputNumber, double share, long sincePs) {
        int lane = pipes.lane(exit, inputNumber, header.serviceLevel);
        Loss.Cause cause = pipes.lossAt(exit, lane, header.pkey);
        if (cause != null) {
            losses.add(new Loss(exit, cause, share));
        } else {
            legs.add(new Path.Leg(exit, share, hop, lane));
            arrivals.add(new Arrival(exit.port.peer(), share, sincePs + exit.delayPs));
        }
    }

    private void lose(Arrival arrival, Loss.Cause cause) {
        losses.add(new Loss(pipes.from(arrival.input), cause, arrival.share));
    }

    /** Returns the working ports of a switch's group or, failing those, the port of its table if it has one. */
    private List<Pipe> exits(Node node) {
        int entry = pipes.entry(node, header.destinationLid);
        if (entry == 0) {
            return List.of();
        }
        Pipe fixed = pipes.from(node.port(entry));
        GroupKeeper keeper = header.keeper;
        List<Pipe> working = keeper == null
                ? List.of()
                : workingExits(node, fixed.isActive() ? keeper.groups() : keeper.lastResorts(node.switchIndex()));
        return working.isEmpty() ? List.of(fixed) : working;
    }

    private List<Pipe> workingExits(Node node, PortGroups groups) {
        List<Pipe> working = new ArrayList<>();
        for (int number : groups.ports(node.switchIndex(), header.destinationLid)) {
            Pipe exit = pipes.from(node.port(number));
            if (pipes.works(exit)) {
                working.add(exit);
            }
        }
        return working;
    }

    private double totalRate(List<Pipe> exits) {
        double total = 0;
        for (Pipe exit : exits) {
            total += rateBy(exit);
        }
        return total;
    }

    /** The last link is common to all ways, and so says nothing of which is better. */
    private double rateBy(Pipe exit) {
        Node next = exit.port.peer().node();
        if (!next.isSwitch()) {
            return Double.POSITIVE_INFINITY;
        }
        Double onwards = rateOnwards.putIfAbsent(next, Double.POSITIVE_INFINITY); // This also ends a loop.
        if (onwards == null) {
            List<Pipe> exits = exits(next);
            onwards = exits.isEmpty() ? Double.POSITIVE_INFINITY : totalRate(exits) / exits.size();
            rateOnwards.put(next, onwards);
        }
        return Math.min(exit.resource.capacity, onwards);
    }
}
