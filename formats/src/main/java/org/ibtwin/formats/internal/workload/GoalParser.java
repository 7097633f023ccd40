package org.ibtwin.formats.internal.workload;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Lids;
import org.ibtwin.formats.internal.TextInput;
import org.ibtwin.workload.internal.goal.Problem;
import org.ibtwin.workload.internal.goal.Schedule;
import org.ibtwin.workload.internal.goal.Task;
import org.ibtwin.workload.internal.goal.Trace;
import org.jspecify.annotations.Nullable;

/** Parses GOAL, the text format of LogGOPSim and ATLAHS: {@code num_ranks}, and then a block of tasks for each rank. */
final class GoalParser {
    private static final Pattern FIRST_LINE = Pattern.compile("\\h*(num_ranks|rank\\b|//|/\\*)");
    private static final long MAX_BYTES = 1L << 50;
    private static final long MAX_CALC_NS = 100_000_000_000_000L;

    /** ATLAHS strings several numbers together for a tag, which soon outgrows the 32 bits that LogGOPSim keeps. */
    private static final long MAX_TAG = 999_999_999_999_999_999L;

    private final TextInput input;
    private final GoalWords words;
    private final Map<Integer, Schedule> schedules = new HashMap<>();
    private @Nullable GoalBlock block;
    private int ranks;
    private int headerLine;
    private boolean namesNics;

    GoalParser(TextInput input) {
        this.input = input;
        this.words = new GoalWords(input);
    }

    static boolean startsWith(String line) {
        return FIRST_LINE.matcher(line).lookingAt();
    }

    /** Starts with the line at which the input stands. */
    Trace parse() {
        do {
            words.readLine();
            while (!words.peek().isEmpty()) {
                parseStatement();
            }
        } while (input.next());
        requireWhole();
        List<Schedule> all = IntStream.range(0, ranks)
                .mapToObj(rank -> schedules.getOrDefault(rank, Schedule.IDLE))
                .toList();
        return rehearsed(new Trace(all, headerLine, namesNics));
    }

    private void parseStatement() {
        if (block != null) {
            parseInBlock(block);
        } else if (ranks == 0) {
            words.expect("num_ranks");
            ranks = (int) words.number("the number of ranks", 2, Lids.MAX_UNICAST);
            headerLine = input.lineNumber();
        } else {
            words.expect("rank");
            int rank = (int) words.number("the rank", 0, ranks - 1);
            words.expect("{");
            if (schedules.containsKey(rank)) {
                throw input.error("rank " + rank + " has a block already; join the two");
            }
            block = new GoalBlock(input, rank);
            words.setOwner("rank " + rank);
        }
    }

    private void parseInBlock(GoalBlock open) {
        if (words.take("}")) {
            schedules.put(open.rank, open.finish());
            block = null;
            words.setOwner("");
            return;
        }
        switch (words.peek()) {
            case "rank" -> throw unclosed(open);
            case "send", "recv", "calc" -> open.add(parseTask());
            default -> parseLabelled(open, words.label("a label, send, recv, calc or '}'"));
        }
        if (!words.peek().isEmpty() && !words.peek().equals("}")) {
            throw words.unexpected("the end of the line");
        }
    }

    private void parseLabelled(GoalBlock open, String label) {
        if (words.take(":")) {
            open.label(label);
            open.add(parseTask());
            return;
        }
        boolean onStart = words.take("irequires");
        if (!onStart && !words.take("requires")) {
            throw words.unexpected("':', requires or irequires");
        }
        open.require(label, words.label("a label"), onStart);
    }

    private Task parseTask() {
        if (words.take("calc")) {
            long durationPs = 1000 * words.number("the time in nanoseconds", 0, MAX_CALC_NS);
            return new Task(Task.Kind.COMPUTE, durationPs, 0, 0, option("cpu"), input.lineNumber());
        }
        boolean sends = words.take("send");
        if (!sends && !words.take("recv")) {
            throw words.unexpected("send, recv or calc");
        }
        long bytes = words.number("the size", 0, MAX_BYTES);
        words.expect("b");
        words.expect(sends ? "to" : "from");
        int peer = (int) words.number(sends ? "the destination" : "the source", sends ? 0 : Task.ANY, ranks - 1);
        long tag = words.take("tag") ? words.number("the tag", Task.ANY, MAX_TAG) : 0;
        int cpu = option("cpu");
        if (option("nic") != 0) {
            namesNics = true;
            input.notices()
                    .add("nic-ignored", input.place(), "a rank has one adapter port here, which all its nics share");
        }
        if (words.peek().equals("tag") || words.peek().equals("cpu")) {
            throw words.unexpected("tag, cpu and nic in that order, each at most once,");
        }
        return new Task(sends ? Task.Kind.SEND : Task.Kind.RECEIVE, bytes, peer, tag, cpu, input.lineNumber());
    }

    private int option(String name) {
        return words.take(name) ? (int) words.number("the " + name, 0, Integer.MAX_VALUE) : 0;
    }

    private void requireWhole() {
        words.requireNoOpenComment();
        if (block != null) {
            throw unclosed(block);
        }
        if (schedules.isEmpty()) {
            throw input.error("the trace has no rank; write 'num_ranks N', and then 'rank 0 { ... }' and so on");
        }
        List<Integer> idle = IntStream.range(0, ranks)
                .filter(rank -> !schedules.containsKey(rank))
                .boxed()
                .toList();
        String problem = "these ranks have no block and do nothing, so the file may be cut off";
        idle.forEach(rank -> input.notices().add("ranks-missing", input.place(headerLine), problem, rank.toString()));
    }

    private Trace rehearsed(Trace trace) {
        Trace.Verdict verdict = trace.rehearse();
        verdict.stall().ifPresent(stall -> {
            throw InputException.at(input.name(), stall.line(), stall.text());
        });
        verdict.stuckSend()
                .ifPresent(noting(
                        "no-rendezvous",
                        "no send waits for its recv here, since MPI can hang where the large ones do"));
        verdict.overflows().forEach(noting("short-recv", "a recv is smaller than its message, which is sent in full"));
        verdict.unreceived().forEach(noting("unmatched-send", "a message is sent, but no recv takes it"));
        return verdict.playable();
    }

    private Consumer<Problem> noting(String code, String what) {
        return problem -> input.notices().add(code, input.place(problem.line()), what, problem.text());
    }

    private InputException unclosed(GoalBlock open) {
        return InputException.at(
                input.name(),
                open.firstLine,
                "the block of rank " + open.rank + " never ends; add its '}', or copy the file again if it is cut off");
    }
}
