package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ibtwin.app.ExampleJobs.completionNs;
import static org.ibtwin.app.ExampleJobs.simulate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GoalTraceTest {
    private static final int RANKS = 3;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            calc 700;calc 300                                            | 1000 | 0
            calc 700;calc 300 cpu 1                                      | 700  | 0
            a: calc 700;b: calc 900 cpu 1;b irequires a                  | 900  | 0
            a: calc 700;b: calc 900 cpu 1;b requires a                   | 1600 | 0
            a: send 8b to 1;b: calc 9000;b requires a                    | 9000 | 0
            a: calc 500;b: send 8b to 1;b requires a                     | 500  | 1
            calc 500;send 8b to 1                                        | 0    | 1
            a: recv 8b from 0;send 8b to 0;b: calc 70;b requires a       | 70   | 0
            """)
    void aTraceTakesItsComputationsAndMessagesInOrder(String tasks, long computeNs, int messages) throws IOException {
        double messageNs = completionNs(trace("rank 0 {;send 8b to 1;}") + " --json");

        assertThat(completionNs(trace("rank 0 {;" + tasks + ";}") + " --json"))
                .isCloseTo(computeNs + messages * messageNs, within(0.01));
    }

    @ParameterizedTest
    @ValueSource(strings = {"s requires a;c requires a", "c requires a;s requires a"})
    void aSendStartsBeforeACalcThatIsFreedWithIt(String dependencies) throws IOException {
        String file = trace("rank 0 {;a: calc 10;c: calc 90000;s: send 8b to 1;" + dependencies + ";};"
                + "rank 1 {;r: recv 8b from 0;c: calc 50000;c requires r;}");

        assertThat(completionNs(file + " --json")).isEqualTo(90_010);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a requires g;b requires g", "b requires g;a requires g"})
    void receivesThatAreFreedTogetherMatchAsWritten(String dependencies) throws IOException {
        String file = trace("rank 0 {;g: calc 10;a: recv 8b from 1;b: recv 900b from 1;" + dependencies + ";};"
                + "rank 1 {;send 8b to 0;send 900b to 0;};rank 2 {;}");

        assertThat(simulate(file).succeeded().err()).isEmpty();
    }

    /** Each has a send that rank 1 answers with a calc of 1 ms. The times are those that LogGOPSim gives. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            r: recv 8b from 2;a: C;s: S;b: C;s requires a;b requires r | 2
            r: recv 8b from 2;a: C;s: S;b: C;s requires r;b requires a | 3
            recv 8b from 2;a: C;s: S;b: C;s requires a;b irequires a | 2
            recv 8b from 2;a: calc 9;calc 1;x: calc 0;y: calc 0;b: C;s: S;x requires a;y requires a;b requires x;s requires y | 2
            """)
    void tasksThatWaitForABusyCpuKeepTheirTurns(String tasks, int ms) throws IOException {
        String own = tasks.replace("C", "calc 1000000").replace("S", "send 8b to 1");
        String file = trace("rank 0 {;" + own + ";};rank 1 {;r: recv 8b from 0;c: calc 1000000;c requires r;};"
                + "rank 2 {;send 8b to 0;}");

        assertThat(completionNs(file + " --json")).isCloseTo(ms * 1e6, within(5e3));
    }

    /** The long message comes before the calc ends in the rehearsal, and after it here. */
    @Test
    void aRaceForAnyTagIsDecidedByTheFabric() throws IOException {
        String racy = trace("rank 0 {;r: recv 999999b from 1 tag 9;a: send 8b to 1 tag 1;a requires r;"
                + "c: calc 30000;b: send 8b to 1 tag 2;b requires c;};"
                + "rank 1 {;send 999999b to 0 tag 9;x: recv 8b from 0 tag -1;y: recv 8b from 0 tag 1;y requires x;}");

        assertThat(simulate(racy).succeeded().out()).contains("Completion time");
    }

    @Test
    void aWildcardTakesTheMessageThatComesFirstOnThisFabric() throws IOException {
        String racy = trace("rank 0 {;recv 1b from -1;recv 50000b from 1;};rank 1 {;send 50000b to 0;};"
                + "rank 2 {;send 1b to 0;}");

        assertThat(simulate(racy).succeeded().out()).contains("Completion time");
    }

    @Test
    void aWildcardThatStarvesAReceiveOnThisFabricIsToldOf() throws IOException {
        String racy = trace("rank 0 {;recv 1b from -1;recv 1b from 2;};rank 1 {;send 999999b to 0;};"
                + "rank 2 {;a: calc 10;b: send 1b to 0;b requires a;}");

        assertThat(simulate(racy).refusal()).contains("job.goal:4: ", "rank 0 would wait for ever");
    }

    /** Word that the receive has taken the message needs 250 ns. */
    @ParameterizedTest
    @CsvSource({"65536, packet, 5000250", "65536, flow, 5000250", "65535, packet, 4000000", "65535, flow, 4000000"})
    void onlyALargeSendWaitsForItsReceive(int bytes, String engine, double expectedNs) throws IOException {
        String late = trace("rank 0 {;a: send %db to 1;b: calc 1000000;b requires a;};".formatted(bytes)
                + "rank 1 {;a: calc 4000000;b: recv %db from 0;b requires a;};rank 2 {;}".formatted(bytes));

        assertThat(completionNs(late + " --json --engine " + engine)).isEqualTo(expectedNs);
    }

    @Test
    void ranksThatWaitForEachOthersReceivesComputeInTurn() throws IOException {
        String early = "a%1$d: send 1b to 1;b%1$d: send 70000b to 1;b%1$d requires a%1$d;"
                + "c%1$d: calc 100000;c%1$d requires b%1$d;";
        String late = "a%1$d: recv 1b from 0;b%1$d: calc 100000;b%1$d requires a%1$d;"
                + "c%1$d: recv 70000b from 0;c%1$d requires b%1$d;";

        String turns = trace("rank 0 {;" + rounds(early) + "};rank 1 {;" + rounds(late) + "};rank 2 {;}");

        assertThat(completionNs(turns + " --json")).isBetween(200 * 200_000.0, 200 * 203_000.0);
    }

    @Test
    void aTraceInWhichLargeSendsWouldWaitForEachOtherRunsWithoutWaitingAndSaysSo() throws IOException {
        String sendsFirst = "a: send 70000b to %1$d;b: recv 70000b from %1$d;b requires a;";

        Run run = simulate(
                trace("rank 0 {;" + sendsFirst.formatted(1) + "};rank 1 {;" + sendsFirst.formatted(0) + "};rank 2 {;}")
                        + " --json");

        assertThat(run.succeeded().json().required("delivered_bytes").asLong()).isEqualTo(140_000);
        assertThat(run.err()).contains("job.goal:3: ", "MPI can hang", "rank 0 would wait for ever at this send");
    }

    @Test
    void aShortMessageThatOvertakesALongOneKeepsSendsWaiting() throws IOException {
        String racy = trace(
                "rank 0 {;a: recv 9999999b from -1;b: recv 8b from 2 tag 5;c: recv 9999999b from -1;b requires a;c requires b;};"
                        + "rank 1 {;send 9999999b to 0;};rank 2 {;a: calc 5000;b: send 99999b to 0;c: send 8b to 0 tag 5;b requires a;c requires b;}");

        assertThat(simulate(racy).succeeded().err()).isEmpty();
    }

    /** The long message takes 20 us in the rehearsal, and 40 us here. */
    @Test
    void aWildcardThatLeavesALargeSendWaitingOnThisFabricIsToldOf() throws IOException {
        String racy = trace("rank 0 {;recv 999999b from -1;};rank 1 {;a: send 999999b to 0;b: calc 1;b requires a;};"
                + "rank 2 {;a: calc 30000;b: send 1b to 0;b requires a;}");

        assertThat(simulate(racy).refusal()).contains("job.goal:6: ", "rank 1 would wait for ever at this send");
    }

    /** The computations take milliseconds, and all messages together less than 0.2. */
    @Test
    void blockingProgramsTakeAsLongAsTheirLongestChainOfWaits() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 20; trial++) {
            List<List<String>> tasks = noTasks();
            long[] clockMs = new long[RANKS];
            for (int message = 0; message < 20; message++) {
                int from = random.nextInt(RANKS);
                int to = (from + random.nextInt(1, RANKS)) % RANKS;
                int bytes = random.nextBoolean() ? 65_535 : 65_536;
                tasks.get(from).add("send " + bytes + "b to " + to);
                tasks.get(to).add("recv " + bytes + "b from " + from);
                clockMs[to] = Math.max(clockMs[to], clockMs[from]);
                clockMs[from] = bytes > 65_535 ? clockMs[to] : clockMs[from];

                int worker = random.nextInt(RANKS);
                int workMs = random.nextInt(1, 10);
                tasks.get(worker).add("calc " + workMs * 1_000_000);
                clockMs[worker] += workMs;
            }

            String engine = trial % 2 == 0 ? "packet" : "flow";
            assertThat(completionNs(trace(inOrder(tasks)) + " --json --engine " + engine) / 1e6)
                    .isCloseTo((double) Arrays.stream(clockMs).max().orElseThrow(), within(0.2));
        }
    }

    @Test
    void anyTraceEndsOrIsRefusedWithALine() throws IOException {
        SplittableRandom random = new SplittableRandom(2);
        List<Run> runs = new ArrayList<>();
        for (int trial = 0; trial < 60; trial++) {
            List<List<String>> tasks = noTasks();
            for (int message = 0; message < 4; message++) {
                int from = random.nextInt(RANKS);
                int to = random.nextInt(RANKS);
                String size = random.nextBoolean() ? "8b" : "200000b";
                String receive = "recv " + size + " from " + (random.nextBoolean() ? from : -1);
                tasks.get(from).add(random.nextInt(tasks.get(from).size() / 2 + 1), "send " + size + " to " + to);
                tasks.get(to)
                        .add(
                                random.nextInt(
                                        tasks.get(to).size() / 2, tasks.get(to).size() + 1),
                                receive);
            }
            runs.add(simulate(trace(inOrder(tasks)) + " --engine flow"));
        }

        assertThat(runs).anyMatch(run -> run.status() == 0).anyMatch(run -> run.status() != 0);
        assertThat(runs)
                .filteredOn(run -> run.status() != 0)
                .allSatisfy(run -> assertThat(run.refusal()).containsPattern("job.goal:\\d+: .*rank \\d"));
    }

    private static List<List<String>> noTasks() {
        return Stream.<List<String>>generate(ArrayList::new).limit(RANKS).toList();
    }

    /** Has each task of a rank require the one before. */
    private static String inOrder(List<List<String>> tasksByRank) {
        StringBuilder text = new StringBuilder();
        for (int rank = 0; rank < tasksByRank.size(); rank++) {
            text.append("rank " + rank + " {;");
            for (int task = 0; task < tasksByRank.get(rank).size(); task++) {
                text.append("t" + task + ": " + tasksByRank.get(rank).get(task) + ";");
                text.append(task == 0 ? "" : "t" + task + " requires t" + (task - 1) + ";");
            }
            text.append("};");
        }
        return text.toString();
    }

    /** Each round starts with its task a, when task c of the one before has ended. */
    private static String rounds(String tasks) {
        return IntStream.range(0, 200)
                .mapToObj(round ->
                        tasks.formatted(round) + (round == 0 ? "" : "a" + round + " requires c" + (round - 1) + ";"))
                .collect(Collectors.joining());
    }

    private String trace(String lines) throws IOException {
        return Files.writeString(folder.resolve("job.goal"), "num_ranks " + RANKS + "\n" + lines.replace(';', '\n'))
                .toString();
    }
}
