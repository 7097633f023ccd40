package org.ibtwin.sim.internal.flow;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.PKeys;
import org.ibtwin.sim.internal.engine.ReductionTree;
import org.jspecify.annotations.Nullable;

/** The ways of a group's ranks up a tree of switches, and down again. */
final class ReductionWays {
    private final FlowJob job;
    private final Pipes pipes;

    /** The time of the ranks, who can have only so many packets under way. */
    private final Resource window = new Resource(1);

    private final List<Port> uplinks;
    private final List<List<Port>> wayUpByMember;

    ReductionWays(FlowJob job, List<Port> members, ReductionTree tree) {
        this.job = job;
        pipes = job.network.pipes;
        uplinks = tree.uplinks();
        wayUpByMember = members.stream().map(tree::wayUp).toList();
    }

    /** Returns each link of the tree, in both directions. It is a new route each time, so its costs are found anew. */
    Route route() {
        int level = levelOf(wayUpByMember.getFirst().getFirst());
        List<Path.Leg> legs = uplinks.stream()
                .flatMap(up -> Stream.of(up, up.peer()))
                .map(pipes::from)
                .map(pipe -> new Path.Leg(pipe, 1, 0, pipes.lane(pipe, 0, level)))
                .toList();
        Path noAcks = new Path(List.of(), 0, List.of(), pipes.ledger);
        Path tree = new Path(legs, 0, List.of(), pipes.ledger);
        tree.limit(packing -> new Flow.Use(window, sendingPs(packing) / packing.wireBytes()));
        job.network.expectStaticTrafficOn(tree);
        return new Route(tree, List.of(), noAcks, false);
    }

    /** Returns where parts are lost on their way up or, if all reach the root, where sums are on their way down. */
    List<Loss> losses() {
        List<Loss> up = onAllWays(this::lossOfPart);
        return up.isEmpty() ? onAllWays(this::lossOfSum) : up;
    }

    /** Returns the time from the last bit of the parts until the root has the sum. */
    long upPs(double packetBytes) {
        return wayUpByMember.stream()
                .mapToLong(way -> travelPs(way.subList(1, way.size()), packetBytes) + delayPs(way.getFirst()))
                .max()
                .orElseThrow();
    }

    long downPs(int member, double packetBytes) {
        return travelPs(back(wayUpByMember.get(member)), packetBytes);
    }

    /** Returns the least time in which the ranks can send a part, if each full window waits for its first sum. */
    private double sendingPs(Packing packing) {
        double packetBytes = (double) packing.wireBytes() / packing.packets();
        double packetPs = packetBytes
                * uplinks.stream()
                        .mapToDouble(up -> pipes.from(up).bytePs())
                        .max()
                        .orElseThrow();
        long lastSumPs = IntStream.range(0, wayUpByMember.size())
                .mapToLong(member -> downPs(member, packetBytes))
                .max()
                .orElseThrow();
        long fullWindows = (packing.packets() - 1) / ReductionTree.WINDOW;
        return fullWindows * (packetPs + upPs(packetBytes) + lastSumPs)
                + (packing.packets() - fullWindows * ReductionTree.WINDOW) * packetPs;
    }

    private List<Loss> onAllWays(Function<List<Port>, @Nullable Loss> lossOfWay) {
        return wayUpByMember.stream()
                .map(lossOfWay)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private @Nullable Loss lossOfPart(List<Port> wayUp) {
        Port member = wayUp.getFirst();
        int pkey = job.setup.pkeyIn(pipes.keysOf(member));
        return lossOn(wayUp, 0, member, pkey);
    }

    private @Nullable Loss lossOfSum(List<Port> wayUp) {
        Port member = wayUp.getFirst();
        PKeys keys = pipes.keysOf(member);
        int pkey = PKeys.asFullMember(job.setup.pkeyIn(keys));
        Loss loss = lossOn(back(wayUp), wayUp.getLast().peer().number(), member, pkey);
        return loss != null || keys.accepts(pkey) ? loss : new Loss(pipes.from(member), Loss.Cause.BAD_KEY, 1);
    }

    private @Nullable Loss lossOn(List<Port> exits, int firstInput, Port member, int pkey) {
        int level = levelOf(member);
        int input = firstInput;
        for (Port exit : exits) {
            Pipe pipe = pipes.from(exit);
            Loss.Cause cause = pipes.lossAt(pipe, pipes.lane(pipe, input, level), pkey);
            if (cause != null) {
                return new Loss(pipe, cause, 1);
            }
            if (!pipes.from(exit.peer()).letsIn(pkey)) {
                return new Loss(pipes.from(exit.peer()), Loss.Cause.FILTERED_IN, 1);
            }
            input = exit.peer().number();
        }
        return null;
    }

    private int levelOf(Port member) {
        return job.setup.serviceLevels().of(member, job.network.subnet().knownLid(member));
    }

    /** Switches take in a whole packet before they add it or pass it on. */
    private long travelPs(List<Port> exits, double packetBytes) {
        return exits.stream()
                .mapToLong(exit -> delayPs(exit)
                        + Math.round(packetBytes * pipes.from(exit).bytePs()))
                .sum();
    }

    private long delayPs(Port exit) {
        return pipes.from(exit).delayPs;
    }

    private static List<Port> back(List<Port> wayUp) {
        return wayUp.reversed().stream().map(Port::peer).toList();
    }
}
