package org.ibtwin.workload.internal.goal;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;

/** A schedule for each rank. None may have a {@linkplain Schedule#cycle() cycle}. */
public final class Trace implements Workload {
    /**
     * What a rehearsal has shown.
     *
     * @param stall why the trace cannot end
     * @param stuckSend the send because of which none waits for its receive
     * @param unreceived the sends that no receive takes
     * @param overflows the receives that are too small
     */
    public record Verdict(
            Trace playable,
            Optional<Problem> stall,
            Optional<Problem> stuckSend,
            List<Problem> unreceived,
            List<Problem> overflows) {}

    private final List<Schedule> schedules;
    private final int headerLine;
    private final boolean namesNics;
    private final boolean hasRendezvous;
    private final double totalBytes;

    public Trace(List<Schedule> schedules, int headerLine, boolean namesNics) {
        this(schedules, headerLine, namesNics, true);
    }

    private Trace(List<Schedule> schedules, int headerLine, boolean namesNics, boolean hasRendezvous) {
        this.namesNics = namesNics;
        this.hasRendezvous = hasRendezvous;
        this.schedules = List.copyOf(schedules);
        this.headerLine = headerLine;
        this.totalBytes = schedules.stream().mapToDouble(Schedule::sentBytes).sum();
    }

    @Override
    public int ranks() {
        return schedules.size();
    }

    @Override
    public RankProgram start(Rank rank) {
        Player player = new Player(schedules, rank.index(), hasRendezvous, new Player.Stage() {
            @Override
            public long nowPs() {
                return rank.nowPs();
            }

            @Override
            public void send(int destination, long bytes, int task) {
                rank.send(destination, bytes, task);
            }

            @Override
            public void wakeAt(long timePs, int task) {
                rank.wakeAt(timePs, task);
            }

            @Override
            public void signal(int source, int task) {
                rank.signal(source, task);
            }
        });
        player.start();
        return player;
    }

    @Override
    public double shareDone(long nowPs, long deliveredBytes) {
        return deliveredBytes / Math.max(1, totalBytes);
    }

    /** Tells whether a rank uses several adapters, and so stands for a whole machine. */
    public boolean namesNics() {
        return namesNics;
    }

    /** Returns the line that gives the number of ranks. */
    public int headerLine() {
        return headerLine;
    }

    /**
     * Plays the trace without a fabric. One that ends only if its large sends do not wait for their receives is played so
     * from then on. Where messages race for a receive, only a run can tell whether it ends.
     */
    public Verdict rehearse() {
        Rehearsal rehearsal = new Rehearsal(schedules, hasRendezvous);
        if (!rehearsal.play()) {
            Problem endless =
                    new Problem(headerLine, "this trace would run for days; check that calc counts nanoseconds");
            return new Verdict(this, Optional.of(endless), Optional.empty(), List.of(), List.of());
        }
        Inquest inquest = rehearsal.inquest();
        Optional<Problem> stuckSend = inquest.stuckSend();
        if (stuckSend.isPresent()) {
            Verdict eager = new Trace(schedules, headerLine, namesNics, false).rehearse();
            String proviso = hasRaces() ? "as wildcards may match, " : "";
            Optional<Problem> reason = stuckSend.map(stuck -> new Problem(stuck.line(), proviso + stuck.text()));
            return new Verdict(eager.playable, eager.stall, reason, eager.unreceived, eager.overflows);
        }
        Optional<Problem> stall = inquest.stall();
        List<Problem> unreceived = stall.isEmpty() ? inquest.unreceived() : List.of();
        return new Verdict(this, stall.filter(_ -> !hasRaces()), stuckSend, unreceived, rehearsal.overflows());
    }

    /** Tells whether a rank receives any tag, or several send to one that receives from any source. */
    private boolean hasRaces() {
        int[] senders = new int[ranks()];
        schedules.forEach(schedule -> schedule.peers(Task.Kind.SEND).distinct().forEach(peer -> senders[peer]++));
        return schedules.stream().anyMatch(Schedule::receivesAnyTag)
                || IntStream.range(0, ranks())
                        .filter(rank -> senders[rank] > 1)
                        .flatMap(rank -> schedules.get(rank).peers(Task.Kind.RECEIVE))
                        .anyMatch(peer -> peer == Task.ANY);
    }

    /**
     * Returns why the programs of a run did not end, although all messages arrived. Wildcards can match otherwise on a
     * fabric than they did in rehearsal.
     */
    public static Optional<Problem> stall(List<RankProgram> programs) {
        List<Player> players = programs.stream().map(Player.class::cast).toList();
        return Player.areAtRest(players) ? new Inquest(players).stall() : Optional.empty();
    }

    /** Returns when the last calc of a run's programs ended. */
    public static long computedUntilPs(List<RankProgram> programs) {
        return programs.stream()
                .mapToLong(program -> ((Player) program).computedUntilPs())
                .max()
                .orElse(0);
    }
}
