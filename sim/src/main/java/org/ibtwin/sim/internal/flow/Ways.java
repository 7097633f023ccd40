package org.ibtwin.sim.internal.flow;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.PortGroups;
import org.jspecify.annotations.Nullable;

/** Divides the ports that a switch is offered into ways, each of which gets a {@link Branch}. */
final class Ways {
    private static final int FEW_BRANCHES = 8;
    private static final int BRANCHES_AROUND_STATIC_TRAFFIC = 128;

    /** What the ports of one way have in common. A float hides rounding. */
    private record Likeness(@Nullable Node neighbour, float rate, int kind) {}

    private final PortKinds kinds;
    private final PortGroups groups;
    private final List<Pipe> exits;

    Ways(PortKinds kinds, PortGroups groups, List<Pipe> exits) {
        this.kinds = kinds;
        this.groups = groups;
        this.exits = exits;
    }

    Collection<List<Pipe>> atFirstFork() {
        return by(exit -> new Likeness(exit.port.peer().node(), (float) exit.resource.capacity, kindOf(exit)));
    }

    /**
     * Later forks multiply the branches. So they heed no neighbours, and the kinds of ports only while the branches are few.
     *
     * @param rateBy that of the whole way behind a port
     */
    Collection<List<Pipe>> atLaterFork(int branches, ToDoubleFunction<Pipe> rateBy) {
        boolean hasStaticTraffic = exits.stream().anyMatch(exit -> kinds.isSingledOut(exit.port));
        int mostWays = (hasStaticTraffic ? BRANCHES_AROUND_STATIC_TRAFFIC : FEW_BRANCHES) / branches;
        if (mostWays > 1) {
            Collection<List<Pipe>> ways =
                    by(exit -> new Likeness(null, (float) rateBy.applyAsDouble(exit), kindOf(exit)));
            if (ways.size() <= mostWays) {
                return ways;
            }
        }
        return by(exit -> new Likeness(null, (float) rateBy.applyAsDouble(exit), 0));
    }

    private int kindOf(Pipe exit) {
        return kinds.of(exit.port, groups);
    }

    private Collection<List<Pipe>> by(Function<Pipe, Likeness> likeness) {
        return exits.stream()
                .collect(groupingBy(likeness, LinkedHashMap::new, toList()))
                .values();
    }
}
