package org.ibtwin.bench.trial;

import static org.ibtwin.fabric.Severity.ERROR;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Routes;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.NodeNameMap;
import org.ibtwin.formats.internal.observed.SnapshotReader;
import org.ibtwin.health.internal.diagnosis.Cause;
import org.ibtwin.health.internal.diagnosis.Chronology;
import org.ibtwin.health.internal.diagnosis.Diagnosis;
import org.ibtwin.health.internal.diagnosis.DiagnosisOptions;
import org.ibtwin.health.internal.diagnosis.Readings;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.RoutedFabricOptions;

/** Runs 200 episodes with one to three faults and 100 with none, and prints how the diagnosis did. */
public final class BlindTrial {
    private static final int FAULTY_RUNS = 200;
    private static final int HEALTHY_RUNS = 100;
    private static final int TOP = 5;
    private static final double LEAST_FIRST = 0.95;
    private static final double LEAST_IN_TOP = 0.9;
    private static final int FEWEST_HOST_PORTS = 32;
    private static final String ALL = "all";

    private record Topology(String name, Routes routes, List<Snapshot> baseline) {}

    private static final class Score {
        int hits;
        int tries;

        double share() {
            return (double) hits / tries;
        }
    }

    private final Path scratch;
    private final Map<String, Map<String, Score>> scores = new LinkedHashMap<>();

    private BlindTrial(Path scratch) {
        this.scratch = scratch;
    }

    /** Takes the dumps of real fabrics in turn, and tells whether the targets were met. Misses go to standard error. */
    public static boolean run(List<Path> dumps, long firstSeed, Path scratch) throws IOException {
        BlindTrial trial = new BlindTrial(scratch);
        List<Topology> topologies = new ArrayList<>();
        for (Path dump : dumps) {
            topologies.add(trial.load(dump));
        }
        for (int run = 0; run < FAULTY_RUNS + HEALTHY_RUNS; run++) {
            trial.attempt(topologies.get(run % topologies.size()), firstSeed + run, run < FAULTY_RUNS);
        }
        trial.print();
        return trial.score(Question.FIRST, ALL).share() >= LEAST_FIRST
                && trial.score(Question.IN_TOP, ALL).share() >= LEAST_IN_TOP
                && trial.score(Question.CALM, ALL).share() == 1;
    }

    private static final class Question {
        static final String FIRST = "The first finding is a true cause";
        static final String IN_TOP = "A cause is among the first five";
        static final String CALM = "A healthy run draws no error";
    }

    private Topology load(Path dump) throws IOException {
        RoutedFabric routed = RoutedFabric.of(FabricReader.read(dump), RoutedFabricOptions.defaults());
        if (routed.hostPorts().size() < FEWEST_HOST_PORTS
                || routed.fabric().switches().size() < 8) {
            throw new InputException(
                    dump + ": the trial needs at least 8 switches and " + FEWEST_HOST_PORTS + " hosts");
        }
        Path old = Files.writeString(
                scratch.resolve("baseline"), new Printer(Subnet.configured(routed.routes())).ibnetdiscover());
        return new Topology(
                String.valueOf(dump.getFileName()),
                routed.routes(),
                SnapshotReader.read(old).snapshots());
    }

    private void attempt(Topology topology, long seed, boolean isFaulty) throws IOException {
        Dice dice = new Dice(seed);
        Episode.Records records = dice.oneOf(List.of(Episode.Records.values()));
        Episode episode = Episode.live(topology.routes, records, isFaulty ? dice.between(1, 3) : 0, dice);
        List<Cause> causes = diagnose(dice.some(episode.outputs, episode.outputs.size()), topology);
        String run = "seed " + seed + ", " + topology.name + ", " + records + ": ";
        String first = causes.stream()
                .findFirst()
                .map(cause -> cause.finding().toString())
                .orElse("nothing");
        if (isFaulty) {
            boolean isRight = causes.stream()
                    .limit(1)
                    .anyMatch(cause -> episode.culprits.stream().anyMatch(culprit -> culprit.isNamedBy(cause)));
            count(Question.FIRST, records.toString(), isRight, run + "first is " + first);
        } else {
            boolean isCalm = causes.stream().noneMatch(cause -> cause.severity() == ERROR);
            count(Question.CALM, records.toString(), isCalm, run + "false alarm " + first);
        }
        for (Culprit culprit : episode.culprits) {
            boolean isFound = causes.stream().limit(TOP).anyMatch(culprit::isNamedBy);
            count(Question.IN_TOP, culprit.kind().toString(), isFound, run + "missed " + culprit);
        }
    }

    /** The files come in any order and with one time, as if they had been copied together. */
    private List<Cause> diagnose(List<String> outputs, Topology topology) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String output : outputs) {
            files.add(Files.writeString(scratch.resolve("output" + files.size()), output));
        }
        List<Snapshot> snapshots =
                SnapshotReader.read(files, NodeNameMap.empty()).snapshots();
        Readings readings = Readings.of(Chronology.order(snapshots, _ -> Instant.EPOCH), topology.baseline);
        return Diagnosis.of(readings.evidence(Optional.empty(), ZoneOffset.UTC), DiagnosisOptions.defaults())
                .causes();
    }

    private void count(String question, String group, boolean isHit, String miss) {
        for (String each : List.of(ALL, group)) {
            score(question, each).tries++;
            score(question, each).hits += isHit ? 1 : 0;
        }
        if (!isHit) {
            System.err.println(miss);
        }
    }

    private Score score(String question, String group) {
        return scores.computeIfAbsent(question, _ -> new TreeMap<>()).computeIfAbsent(group, _ -> new Score());
    }

    private void print() {
        System.out.println("| Question | Of | Yes | Share |\n|---|---|--:|--:|");
        scores.forEach((question, byGroup) -> byGroup.forEach((group, score) -> System.out.printf(
                Locale.ROOT,
                "| %s | %s | %d of %d | %.1f%% |%n",
                question,
                group,
                score.hits,
                score.tries,
                100 * score.share())));
    }
}
