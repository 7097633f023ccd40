package org.ibtwin.sim.internal.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.ibtwin.sim.SimulationSettings;
import org.jspecify.annotations.Nullable;

/** All queues of a network, and the links on which they hold up other traffic. */
final class LinkQueues {
    private record Ends(Resource exit, Resource fullLink) {}

    private final FlowNetwork network;
    private final SimulationSettings settings;
    private final SplittableRandom chance;
    private final Map<Ends, LinkQueue> byEnds = new HashMap<>();
    private final Map<Resource, List<LinkQueue>> byFullLink = new HashMap<>();
    private final Map<Pipe, Set<LinkQueue>> byBlockedLink = new HashMap<>();

    LinkQueues(FlowNetwork network, SimulationSettings settings) {
        this.network = network;
        this.settings = settings;
        this.chance = new SplittableRandom(settings.seed());
    }

    /** Returns the queue on an approach, or null if it is not overloaded and never was, or static traffic waits instead. */
    @Nullable
    LinkQueue on(Approach approach, boolean isOverloaded) {
        if (network.pipes.kinds.isSingledOut(approach.fullPipe().port) && approach.overtakesWholeFlow()) {
            return null;
        }
        Ends ends = new Ends(approach.exit(), approach.fullLink());
        return isOverloaded ? byEnds.computeIfAbsent(ends, _ -> newQueue(approach)) : byEnds.get(ends);
    }

    void join(LinkQueue queue, Jet jet, Approach approach) {
        queue.join(jet, approach);
        for (Pipe link : approach.blockedLinks()) {
            byBlockedLink.computeIfAbsent(link, _ -> new LinkedHashSet<>()).add(queue);
        }
    }

    /** Adds the waits of a packet that takes a path now, behind queues for links that it does not need. */
    void addVictimTickets(Path path, List<Ticket> tickets) {
        if (byBlockedLink.isEmpty()) {
            return;
        }
        for (Path.Leg leg : path.legs()) {
            Set<LinkQueue> queues = byBlockedLink.get(leg.pipe());
            if (queues != null) {
                queues.removeIf(LinkQueue::isIdle);
                queues.forEach(queue -> new Ticket(queue, queue.blockingSlot(), path).addIfWaiting(tickets));
            }
        }
    }

    private LinkQueue newQueue(Approach approach) {
        List<LinkQueue> rivals = byFullLink.computeIfAbsent(approach.fullLink(), _ -> new ArrayList<>());
        rivals.add(new LinkQueue(network, settings, approach, rivals, chance.split()));
        return rivals.getLast();
    }
}
