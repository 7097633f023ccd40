package org.ibtwin.workload.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;

/**
 * A list of flows, each started by the clock or by a trigger.
 *
 * <p>Ranks share no state, so each trigger is kept by one of them: the source of the first flow that waits for it.
 * Firings go to the keeper, and starts from it, as {@linkplain Rank#signal signals}.
 */
public final class ConnectionMatrix implements Workload {
    /** A wake-up's tag is one of these plus, above the low two bits, a flow or a trigger. */
    private static final int CLOCK = 0;

    private static final int START_FLOW = 1;
    private static final int FIRE_TRIGGER = 2;

    private final List<Flow> flows;
    private final List<Trigger> triggers;
    private final double totalBytes;
    private final List<List<Integer>> timedByRank;
    private final List<List<Integer>> waitingByTrigger;

    public ConnectionMatrix(int ranks, List<Flow> flows, List<Trigger> triggers) {
        this.flows = List.copyOf(flows);
        this.triggers = List.copyOf(triggers);
        this.totalBytes = flows.stream().mapToDouble(Flow::bytes).sum();
        this.timedByRank = emptyLists(ranks);
        this.waitingByTrigger = emptyLists(triggers.size());
        for (int i = 0; i < flows.size(); i++) {
            Flow flow = flows.get(i);
            if (flow.startTrigger() == Flow.NO_TRIGGER) {
                timedByRank.get(flow.source()).add(i);
            } else {
                waitingByTrigger.get(flow.startTrigger()).add(i);
            }
        }
        timedByRank.forEach(timed -> timed.sort(
                (a, b) -> Long.compare(flows.get(a).startPs(), flows.get(b).startPs())));
    }

    @Override
    public int ranks() {
        return timedByRank.size();
    }

    @Override
    public RankProgram start(Rank rank) {
        Player player = new Player(rank);
        player.startDueFlows();
        return player;
    }

    @Override
    public double shareDone(long nowPs, long deliveredBytes) {
        return deliveredBytes / Math.max(1, totalBytes);
    }

    /** Returns the first flow whose trigger is never fired often enough, even if no message is lost. */
    public OptionalInt firstFlowNeverStarted() {
        Deque<Integer> running = new ArrayDeque<>();
        timedByRank.forEach(running::addAll);
        BitSet started = new BitSet();
        int[] firings = new int[triggers.size()];
        while (!running.isEmpty()) {
            int index = running.remove();
            started.set(index);
            Flow flow = flows.get(index);
            for (int trigger : new int[] {flow.sentTrigger(), flow.receivedTrigger()}) {
                if (trigger != Flow.NO_TRIGGER) {
                    running.addAll(startedBy(trigger, ++firings[trigger]));
                }
            }
        }
        int first = started.nextClearBit(0);
        return first < flows.size() ? OptionalInt.of(first) : OptionalInt.empty();
    }

    private List<Integer> startedBy(int trigger, int firing) {
        return triggers.get(trigger).started(waitingByTrigger.get(trigger), firing);
    }

    private static List<List<Integer>> emptyLists(int count) {
        return Stream.<List<Integer>>generate(ArrayList::new).limit(count).toList();
    }

    private final class Player implements RankProgram {
        private final Rank rank;
        private final List<Integer> timed;
        private final Map<Integer, Integer> firings = new HashMap<>();
        private int nextTimed;

        Player(Rank rank) {
            this.rank = rank;
            this.timed = timedByRank.get(rank.index());
        }

        @Override
        public void onSent(int flow) {
            fire(flows.get(flow).sentTrigger());
        }

        @Override
        public void onReceived(int source, int flow) {
            fire(flows.get(flow).receivedTrigger());
        }

        @Override
        public void onWake(int tag) {
            switch (tag & 3) {
                case CLOCK -> startDueFlows();
                case START_FLOW -> startFlow(tag >> 2);
                default -> fire(tag >> 2);
            }
        }

        void startDueFlows() {
            for (; nextTimed < timed.size(); nextTimed++) {
                long startPs = flows.get(timed.get(nextTimed)).startPs();
                if (startPs > rank.nowPs()) {
                    rank.wakeAt(startPs, CLOCK);
                    return;
                }
                startFlow(timed.get(nextTimed));
            }
        }

        private void startFlow(int index) {
            Flow flow = flows.get(index);
            if (flow.source() == rank.index()) {
                rank.sendOn(flow.connection(), flow.destination(), flow.bytes(), index);
            } else {
                rank.signal(flow.source(), index << 2 | START_FLOW);
            }
        }

        private void fire(int trigger) {
            if (trigger == Flow.NO_TRIGGER || waitingByTrigger.get(trigger).isEmpty()) {
                return;
            }
            int keeper = flows.get(waitingByTrigger.get(trigger).getFirst()).source();
            if (keeper == rank.index()) {
                startedBy(trigger, firings.merge(trigger, 1, Integer::sum)).forEach(this::startFlow);
            } else {
                rank.signal(keeper, trigger << 2 | FIRE_TRIGGER);
            }
        }
    }
}
