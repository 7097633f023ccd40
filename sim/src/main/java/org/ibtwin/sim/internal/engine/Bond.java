package org.ibtwin.sim.internal.engine;

import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ibtwin.sim.CompletionStatus;
import org.ibtwin.sim.internal.Failover;
import org.jspecify.annotations.Nullable;

/**
 * Software that uses two paths to one rank as one. It numbers the messages, watches both paths with a heartbeat, and
 * sends again on one path what the other has not got through. It fails, with all its messages, when neither will do.
 */
final class Bond implements Channel {
    /** Heartbeats can get through where data cannot, and a message must not change sides for ever. */
    private static final int MOST_ATTEMPTS = 4;

    /**
     * What a message or a heartbeat carries of its bond.
     *
     * @param donePackets how many were acknowledged in earlier attempts
     */
    record Ticket(Bond bond, int leg, long sequence, int attempt, long donePackets) {
        boolean isCaughtUpBy(long acknowledgedPackets) {
            return attempt > 1 && acknowledgedPackets > donePackets;
        }

        Ticket onOtherLeg(long acknowledgedPackets) {
            return new Ticket(bond, 1 - leg, sequence, attempt + 1, Math.max(donePackets, acknowledgedPackets));
        }
    }

    private static final class Leg {
        final int index;
        final Way way;

        @Nullable
        RankConnection data;

        @Nullable
        RankConnection heartbeat;

        boolean isUp = true;
        int missedBeats;
        double bytesPerWeight;

        Leg(int index, Way way) {
            this.index = index;
            this.way = way;
        }
    }

    final BondInbox inbox = new BondInbox();

    private final RunningRank sender;
    private final RunningRank receiver;
    private final int serviceLevel;
    private final long orderKey;
    private final Failover failover;
    private final List<Leg> legs;

    /** By sequence number. The program hears of them in that order, as the receiver does. */
    private final NavigableMap<Long, RankMessage> unfinished = new TreeMap<>();

    private final Set<Long> acknowledged = new HashSet<>();
    private long nextSequence;
    private long nextBeatPs;
    private long stalledSincePs = Calendar.NEVER;
    private boolean hasFailed;

    Bond(long nowPs, RankMessage first, Way way, Way second) {
        this.sender = first.sender;
        this.receiver = first.receiver;
        this.serviceLevel = first.serviceLevel;
        this.orderKey = first.orderKey;
        this.failover = sender.job.setup.failover();
        this.legs = List.of(new Leg(0, way), new Leg(1, second));
        this.nextBeatPs = nowPs;
        sender.armTimer(nowPs);
    }

    @Override
    public void post(long nowPs, RankMessage message) {
        unfinished.put(nextSequence, message);
        send(nowPs, message, new Ticket(this, nextLeg().index, nextSequence++, 1, 0));
    }

    @Override
    public long expire(long nowPs) {
        if (nowPs >= nextBeatPs) {
            legs.forEach(leg -> beat(nowPs, leg));
            nextBeatPs = nowPs + failover.heartbeatPs();
        }
        for (Leg leg : legs) {
            if (leg.data != null) {
                sender.armTimer(leg.data.expire(nowPs));
            }
        }
        return hasFailed ? Calendar.NEVER : nextBeatPs;
    }

    @Override
    public boolean isSpent(long nowPs) {
        return hasFailed;
    }

    @Override
    public void abandon(long nowPs) {
        hasFailed = true;
        for (Leg leg : legs) {
            Stream.of(leg.data, leg.heartbeat)
                    .filter(Objects::nonNull)
                    .forEach(connection -> connection.abandon(nowPs));
        }
        unfinished.values().forEach(message -> sender.finish(nowPs, message, false));
        unfinished.clear();
    }

    void onFinished(long nowPs, RankMessage message, Ticket ticket, CompletionStatus status) {
        Leg leg = legs.get(ticket.leg());
        if (hasFailed || status == CompletionStatus.FLUSHED) {
            return;
        }
        if (message.tag == RankMessage.HEARTBEAT) {
            onAnswer(nowPs, leg, status);
        } else if (status == CompletionStatus.SUCCESS) {
            onAcknowledged(nowPs, ticket);
        } else if (status == CompletionStatus.RETRIES_EXCEEDED && other(leg).isUp && ticket.attempt() < MOST_ATTEMPTS) {
            giveUp(nowPs, leg);
            switchOver(nowPs, leg);
        } else {
            note(nowPs, status == CompletionStatus.RETRIES_EXCEEDED ? PathEvent.Kind.FAILED : PathEvent.Kind.REFUSED);
            countStall(
                    nowPs,
                    Math.min(stalledSincePs, Objects.requireNonNull(leg.data).waitingSincePs()));
            abandon(nowPs);
        }
    }

    /** Hears of each ACK that takes a message which has changed sides further than it had come. */
    void onCaughtUp(long nowPs) {
        if (stalledSincePs != Calendar.NEVER) {
            note(nowPs, PathEvent.Kind.RESUMED);
            countStall(nowPs, stalledSincePs);
            stalledSincePs = Calendar.NEVER;
        }
    }

    private Leg nextLeg() {
        Leg first = legs.getFirst();
        Leg second = legs.getLast();
        if (first.isUp != second.isUp) {
            return first.isUp ? first : second;
        }
        return failover.weight(1) > 0 && second.bytesPerWeight < first.bytesPerWeight ? second : first;
    }

    private void send(long nowPs, RankMessage message, Ticket ticket) {
        Leg leg = legs.get(ticket.leg());
        if (leg.data == null) {
            leg.data = new RankConnection(message, leg.way, null);
        }
        leg.bytesPerWeight += (double) Math.max(1, message.bytes) / Math.max(1, failover.weight(leg.index));
        message.ticket = ticket;
        leg.data.post(nowPs, message);
    }

    /** An unanswered beat is given up with its connection, so that no ACK timeout stands between two beats. */
    private void beat(long nowPs, Leg leg) {
        RankMessage beat = new RankMessage(sender, receiver, 0, RankMessage.HEARTBEAT, serviceLevel, orderKey, nowPs);
        beat.ticket = new Ticket(this, leg.index, 0, 1, 0);
        if (leg.heartbeat != null) {
            leg.heartbeat.abandon(nowPs);
            if (++leg.missedBeats >= failover.missedBeats()) {
                giveUp(nowPs, leg);
                switchOver(nowPs, leg);
            }
        }
        leg.heartbeat = new RankConnection(beat, leg.way, null);
        leg.heartbeat.post(nowPs, beat);
    }

    private void onAnswer(long nowPs, Leg leg, CompletionStatus status) {
        if (status != CompletionStatus.SUCCESS) {
            return;
        }
        leg.heartbeat = null;
        leg.missedBeats = 0;
        if (!leg.isUp) {
            leg.isUp = true;
            leg.bytesPerWeight = other(leg).bytesPerWeight;
            note(nowPs, PathEvent.Kind.PATH_UP);
        }
    }

    private void onAcknowledged(long nowPs, Ticket ticket) {
        acknowledged.add(ticket.sequence());
        while (!unfinished.isEmpty() && acknowledged.remove(unfinished.firstKey())) {
            sender.finish(nowPs, unfinished.pollFirstEntry().getValue(), true);
        }
    }

    private void giveUp(long nowPs, Leg leg) {
        if (leg.isUp) {
            leg.isUp = false;
            note(nowPs, PathEvent.Kind.PATH_DOWN);
        }
    }

    /** Moves what a dead leg still holds to the other, if that works. If not, its connection goes on trying. */
    private void switchOver(long nowPs, Leg dead) {
        RankConnection lost = dead.data;
        if (lost == null || !other(dead).isUp) {
            return;
        }
        dead.data = null;
        lost.abandon(nowPs);
        note(nowPs, PathEvent.Kind.SWITCHED_OVER);
        for (RankMessage message : List.copyOf(unfinished.values())) {
            Ticket ticket = Objects.requireNonNull(message.ticket);
            if (ticket.leg() == dead.index && !acknowledged.contains(ticket.sequence())) {
                stalledSincePs = Math.min(stalledSincePs, lost.waitingSincePs());
                sender.tally.countRetransmitted(lost.packetsSentOf(message));
                RankMessage again = message.again();
                unfinished.put(ticket.sequence(), again);
                send(nowPs, again, ticket.onOtherLeg(lost.packetsAcknowledgedOf(message)));
            }
        }
    }

    private Leg other(Leg leg) {
        return legs.get(1 - leg.index);
    }

    private void countStall(long nowPs, long sincePs) {
        sender.tally.countStall(new Stall(sender.index(), receiver.index(), sincePs, nowPs));
    }

    private void note(long nowPs, PathEvent.Kind kind) {
        sender.tally.note(new PathEvent(nowPs, kind, sender.index(), receiver.index()));
    }
}
