package org.ibtwin.twin.internal.sweep;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.formats.internal.Limits;
import org.ibtwin.twin.internal.Digests;
import org.ibtwin.twin.internal.scenario.Scenario;
import org.ibtwin.twin.internal.scenario.yaml.Failures;
import org.ibtwin.twin.internal.scenario.yaml.StudyFile;
import org.ibtwin.twin.internal.scenario.yaml.StudyReader;
import org.ibtwin.twin.internal.scenario.yaml.Variant;

/** All runs of a study file, as its inputs stood when it was read. */
public final class Study {
    private static final int ID_CHARS = 32;

    /** Readings are looked for six folders down, and an adapter's own lie four below that. */
    private static final int LEVELS_OF_READINGS = 10;

    private final StudyFile file;
    private final Map<Path, String> contents = new HashMap<>();
    private final List<Run> runs = new ArrayList<>();

    private Study(StudyFile file) {
        this.file = file;
    }

    /** The product is whatever tells this build of ibtwin from another that might give other results. */
    public static Study read(Path path, String product) {
        Study study = new Study(StudyReader.read(path));
        Map<String, List<Failures>> failuresByFabric = new HashMap<>();
        for (Variant variant : study.file.variants()) {
            List<Failures> failures = failuresByFabric.computeIfAbsent(
                    variant.fabricInputs(named -> study.content(variant, named)), _ -> study.failuresOf(variant));
            if (study.runs.size() + (long) failures.size() * study.file.seeds().size() > Limits.MAX_STUDY_RUNS) {
                throw new InputException(path + ": " + StudyFile.TOO_MANY);
            }
            study.addRuns(variant, failures, product);
        }
        return study;
    }

    public StudyFile file() {
        return file;
    }

    /** Returns them by variant, then by seed, then by failure. Two may have the same inputs, and so one id. */
    public List<Run> runs() {
        return Collections.unmodifiableList(runs);
    }

    /** Refuses a study in which no scenario can be read, with what is wrong with the first. */
    public void requireAnyScenario() {
        List<InputException> problems = new ArrayList<>();
        for (Variant variant : file.variants()) {
            try {
                variant.read(file.seeds().getFirst(), _ -> {});
                return;
            } catch (InputException problem) {
                problems.add(problem);
            }
        }
        throw problems.getFirst();
    }

    /**
     * Returns what would keep runs from starting, each once. To route every variant could take as long as the study, so
     * only those are tried that bring a new value of some axis.
     */
    public List<String> problems() {
        Set<String> problems = new LinkedHashSet<>();
        Set<List<Object>> tried = new HashSet<>();
        for (Variant variant : file.variants()) {
            List<List<Object>> values = IntStream.range(0, variant.labels().size())
                    .mapToObj(axis -> List.<Object>of(axis, variant.labels().get(axis)))
                    .toList();
            if (tried.addAll(values) || values.isEmpty()) {
                attempt(() -> tryFailures(variant, problems), problems);
            }
        }
        return List.copyOf(problems);
    }

    private void tryFailures(Variant variant, Set<String> problems) {
        Scenario scenario = variant.read(file.seeds().getFirst(), _ -> {}).scenario();
        for (Failures item : file.failures()) {
            attempt(() -> item.in(scenario.fabric().fabric()).getFirst().addTo(scenario), problems);
        }
    }

    private static void attempt(Runnable step, Set<String> problems) {
        try {
            step.run();
        } catch (InputException problem) {
            problems.add(String.valueOf(problem.getMessage()));
        }
    }

    /** A result must not be kept under the id of other inputs than it came from. */
    void requireUnchanged(Variant variant) {
        for (Path path : variant.files()) {
            if (!digest(variant, path).equals(contents.get(path))) {
                throw new InputException(path + ": it changed while the study ran; run the study again");
            }
        }
    }

    private String content(Variant variant, Path path) {
        return contents.computeIfAbsent(path, _ -> digest(variant, path));
    }

    private static String digest(Variant variant, Path path) {
        return Digests.ofContent(path, variant.describesFabricBy(path) ? LEVELS_OF_READINGS : 1);
    }

    private void addRuns(Variant variant, List<Failures> failures, String product) {
        String inputs = Digests.of(variant.inputs(path -> content(variant, path)).entrySet().stream()
                .flatMap(input -> Stream.of(input.getKey(), input.getValue()))
                .toList());
        for (long seed : file.seeds()) {
            for (Failures each : failures) {
                String id = Digests.of(List.of(product, inputs, Long.toString(seed), each.toString()));
                runs.add(new Run(id.substring(0, ID_CHARS), variant, seed, each));
            }
        }
    }

    private List<Failures> failuresOf(Variant variant) {
        if (file.failures().stream().noneMatch(Failures::needsFabric)) {
            return file.failures();
        }
        Fabric fabric = variant.readFabric();
        Map<String, Failures> byText = new LinkedHashMap<>();
        file.failures().forEach(item -> item.in(fabric).forEach(each -> byText.putIfAbsent(each.toString(), each)));
        return List.copyOf(byText.values());
    }
}
