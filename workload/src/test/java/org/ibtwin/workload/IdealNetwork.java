package org.ibtwin.workload;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import org.ibtwin.workload.internal.collective.Step;

/** Plays a workload on a network where every message takes one microsecond, and lists what was posted. */
final class IdealNetwork {
    static final long MESSAGE_PS = 1_000_000;

    record Post(long timePs, int source, int destination, long bytes) {}

    private record Event(long timePs, int order, Runnable action) {}

    private record Sum(List<Integer> group, int turn) {}

    private final PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::timePs).thenComparingInt(Event::order));
    private final List<RankProgram> programs = new ArrayList<>();
    private final List<Post> posts = new ArrayList<>();
    private final LongBinaryOperator messagePs;
    private final Map<Sum, List<Runnable>> reductionsWaiting = new HashMap<>();
    private final List<List<Integer>> reductionGroups;
    private final double payloadGbps;
    private long nowPs;
    private int scheduled;

    private IdealNetwork(Workload workload, double payloadGbps, LongBinaryOperator messagePs) {
        this.reductionGroups = workload.reductionGroups().isEmpty()
                ? List.of(IntStream.range(0, workload.ranks()).boxed().toList())
                : workload.reductionGroups();
        this.payloadGbps = payloadGbps;
        this.messagePs = messagePs;
    }

    static List<Post> play(Workload workload) {
        return play(workload, (_, _) -> MESSAGE_PS);
    }

    /** Here the time of a message depends on its source and destination. */
    static List<Post> play(Workload workload, LongBinaryOperator messagePs) {
        return play(workload, 100, messagePs);
    }

    static List<Post> playInstantly(Workload workload) {
        return play(workload, Double.POSITIVE_INFINITY, (_, _) -> 0);
    }

    private static List<Post> play(Workload workload, double payloadGbps, LongBinaryOperator messagePs) {
        IdealNetwork network = new IdealNetwork(workload, payloadGbps, messagePs);
        for (int index = 0; index < workload.ranks(); index++) {
            network.programs.add(workload.start(network.new IdealRank(index)));
        }
        while (!network.events.isEmpty()) {
            Event event = network.events.remove();
            network.nowPs = event.timePs();
            event.action().run();
        }
        return network.posts;
    }

    private void at(long timePs, Runnable action) {
        events.add(new Event(timePs, scheduled++, action));
    }

    private final class IdealRank implements Rank {
        private final int index;
        private int reductions;

        IdealRank(int index) {
            this.index = index;
        }

        @Override
        public int index() {
            return index;
        }

        @Override
        public long nowPs() {
            return nowPs;
        }

        @Override
        public double payloadGbps(long messageBytes) {
            return payloadGbps;
        }

        @Override
        public void send(int destination, long bytes, int tag) {
            posts.add(new Post(nowPs, index, destination, bytes));
            long takesPs = messagePs.applyAsLong(index, destination);
            at(nowPs + takesPs, () -> programs.get(destination).onReceived(index, tag));
            at(nowPs + 2 * takesPs, () -> programs.get(index).onSent(tag));
        }

        @Override
        public void send(int destination, long bytes, int tag, int serviceLevel) {
            send(destination, bytes, tag);
        }

        @Override
        public void sendOn(int connection, int destination, long bytes, int tag) {
            send(destination, bytes, tag);
        }

        @Override
        public void reduce(long bytes, int tag) {
            posts.add(new Post(nowPs, index, Step.SWITCHES, bytes));
            List<Integer> group = reductionGroups.stream()
                    .filter(each -> each.contains(index))
                    .findFirst()
                    .orElseThrow();
            List<Runnable> waiting =
                    reductionsWaiting.computeIfAbsent(new Sum(group, reductions++), _ -> new ArrayList<>());
            waiting.add(() -> programs.get(index).onReduced(tag));
            if (waiting.size() == group.size()) {
                waiting.forEach(action -> at(nowPs + MESSAGE_PS, action));
            }
        }

        @Override
        public void wakeAt(long timePs, int tag) {
            at(timePs, () -> programs.get(index).onWake(tag));
        }

        @Override
        public void signal(int rank, int tag) {
            at(nowPs + SIGNAL_DELAY_PS, () -> programs.get(rank).onWake(tag));
        }
    }
}
