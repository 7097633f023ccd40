package org.ibtwin.workload.internal.goal;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;

/** A schedule for each rank. None may have a {@linkplain Schedule#cycle() cycle}. */
public final class Trace implements Workload {
    private final List<Schedule> schedules;
    private final int headerLine;
    private final boolean namesNics;
    private final double totalBytes;

    public Trace(List<Schedule> schedules, int headerLine, boolean namesNics) {
        this.namesNics = namesNics;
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
        Player player = new Player(schedules, rank.index(), new Player.Stage() {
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
     * Plays the trace without a fabric. Returns why it cannot end, or else tells of each send that none receives, and of
     * each receive that is too small. Where messages race for a receive, only a run can tell whether it ends.
     */
    public Optional<Problem> rehearse(Consumer<Problem> unreceived, Consumer<Problem> overflows) {
        Rehearsal rehearsal = new Rehearsal(schedules, overflows);
        if (!rehearsal.play()) {
            return Optional.of(
                    new Problem(headerLine, "this trace would run for days; check that calc counts nanoseconds"));
        }
        Inquest inquest = new Inquest(rehearsal.players());
        Optional<Problem> stall = inquest.stall();
        if (stall.isEmpty()) {
            inquest.unreceived().forEach(unreceived);
        }
        return stall.filter(_ -> !hasRaces());
    }

    /** Tells whether several ranks send to one that receives from any source. */
    private boolean hasRaces() {
        int[] senders = new int[ranks()];
        schedules.forEach(schedule -> schedule.peers(Task.Kind.SEND).distinct().forEach(peer -> senders[peer]++));
        return IntStream.range(0, ranks())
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
        return players.stream().allMatch(Player::isAtRest) ? new Inquest(players).stall() : Optional.empty();
    }

    /**
     * Returns for how much of a run some send would have waited in a rendezvous, and here did not. Short waits add up,
     * also from rank to rank, but those at the same time count once.
     */
    public static long headStartPs(List<RankProgram> programs) {
        List<Player> players = programs.stream().map(Player.class::cast).toList();
        List<Player.HeadStart> all = players.stream()
                .flatMap(player -> player.headStarts(players).stream())
                .sorted(Comparator.comparingLong(Player.HeadStart::sentPs))
                .toList();
        long totalPs = 0;
        long countedUntilPs = 0;
        for (Player.HeadStart each : all) {
            totalPs += Math.max(0, each.postedPs() - Math.max(each.sentPs(), countedUntilPs));
            countedUntilPs = Math.max(countedUntilPs, each.postedPs());
        }
        return totalPs;
    }

    /** Returns when the last calc of a run's programs ended. */
    public static long computedUntilPs(List<RankProgram> programs) {
        return programs.stream()
                .mapToLong(program -> ((Player) program).computedUntilPs())
                .max()
                .orElse(0);
    }
}
