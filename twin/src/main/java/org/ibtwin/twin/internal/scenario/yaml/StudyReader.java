package org.ibtwin.twin.internal.scenario.yaml;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.formats.internal.Limits;
import org.ibtwin.twin.internal.job.JobParameter;
import org.ibtwin.twin.internal.scenario.Figure;

/** Reads a study, and checks the keys of all its scenarios. Whatever is wrong draws an error with its line. */
public final class StudyReader {
    private static final int VERSION = 1;
    private static final Form TEXT = new Form.Scalar("");
    private static final Form TEXTS = new Form.Either(List.of(TEXT, new Form.ListOf(TEXT)));
    private static final List<String> KEYS =
            List.of("version", "title", "scenario", "vary", "seeds", "failures", "metrics");

    private StudyReader() {}

    public static StudyFile read(Path file) {
        Yaml root = YamlFile.read(file);
        requireKeys(root);
        Yaml scenario = scenario(root);
        List<Axis> axes = root.find("vary").map(StudyReader::axes).orElse(List.of());
        List<Long> seeds =
                root.find("seeds").map(StudyReader::seeds).orElseGet(() -> List.of(ScenarioReader.seedOf(scenario)));
        List<Failures> failures =
                root.find("failures").map(StudyReader::failures).orElse(List.of(Failures.none(root)));
        double runs = axes.stream()
                .mapToDouble(axis -> axis.choices().size())
                .reduce((double) seeds.size() * failures.size(), (a, b) -> a * b);
        if (runs > Limits.MAX_STUDY_RUNS) {
            throw root.error(StudyFile.TOO_MANY);
        }
        List<Variant> variants = new ArrayList<>();
        addVariants(scenario, axes, List.of(), variants);
        return new StudyFile(
                root.read("title", text -> text)
                        .or(() -> scenario.read("title", text -> text))
                        .orElse(""),
                axes.stream().map(Axis::name).toList(),
                variants,
                seeds,
                failures,
                root.itemsOf("metrics").stream()
                        .map(item -> item.read(Figure::parse))
                        .distinct()
                        .toList(),
                DroppedCables.notice(scenario, variants).stream().toList());
    }

    /** A value that is there twice would count twice. */
    static void requireDistinct(Yaml list, List<?> values) {
        if (values.isEmpty() || list.isEmpty()) {
            throw list.error("'" + list.key() + "' has no values; fill it in, or remove it");
        }
        Set<Object> seen = new HashSet<>();
        for (Object value : values) {
            if (!seen.add(value)) {
                throw list.error("'" + list.key() + "' has " + value + " twice; keep one");
            }
        }
    }

    private static void requireKeys(Yaml root) {
        FormCheck.requireVersion(root, "studies", VERSION);
        if (!root.isMapping()
                || (root.find("workloads").isPresent() && root.find("scenario").isEmpty())) {
            throw root.error("this is no study; write one with 'version: 1', 'scenario: FILE' and what to 'vary:'");
        }
        root.entries().forEach((name, value) -> FormCheck.requireKnown(name, "key of a study", KEYS, value));
        FormCheck.require(TEXT, root.get("version"));
        root.find("title").ifPresent(title -> FormCheck.require(TEXT, title));
        Stream.of("seeds", "metrics")
                .flatMap(name -> root.find(name).stream())
                .forEach(value -> FormCheck.require(TEXTS, value));
    }

    private static Yaml scenario(Yaml root) {
        Yaml section = root.get("scenario");
        if (section.isMapping()) {
            return section.find("version").isPresent() ? section : section.withEntry("version", root.get("version"));
        }
        FormCheck.require(TEXT, section);
        return section.blame(() -> ScenarioReader.checked(YamlFile.read(section.path())));
    }

    private static List<Axis> axes(Yaml section) {
        if (section.entries().isEmpty()) {
            throw section.error("'vary' needs keys with lists of values, as in 'settings.mtu: [1024, 4096]'");
        }
        List<Axis> axes = section.entries().values().stream().map(Axis::read).toList();
        Axis.requireIndependent(axes);
        return axes;
    }

    private static List<Failures> failures(Yaml section) {
        List<Failures> failures = section.items().stream().map(Failures::read).toList();
        requireDistinct(section, failures.stream().map(Failures::toString).toList());
        return failures;
    }

    /** A bare number could be a seed or a count, so it is neither. */
    private static List<Long> seeds(Yaml section) {
        if (section.isText() && !section.text().contains("..")) {
            throw section.error("give the seeds as a range or a list, as in 'seeds: 1..10' or 'seeds: [7]'");
        }
        List<Long> seeds = section.items().stream()
                .flatMapToLong(item -> item.read(StudyReader::range))
                .limit(Limits.MAX_STUDY_RUNS + 1)
                .boxed()
                .toList();
        requireDistinct(section, seeds);
        return seeds;
    }

    private static LongStream range(String text) {
        String[] ends = text.split("(?<!\\s)\\s*+\\.\\.\\s*", 2);
        long first = (Long) JobParameter.SEED.parse(ends[0]);
        long last = (Long) JobParameter.SEED.parse(ends[ends.length - 1]);
        if (last < first) {
            throw new InputException("the range " + text + " runs backwards; write " + last + ".." + first);
        }
        return LongStream.rangeClosed(first, last).limit(Limits.MAX_STUDY_RUNS + 1);
    }

    private static void addVariants(Yaml scenario, List<Axis> axes, List<String> labels, List<Variant> variants) {
        if (labels.size() == axes.size()) {
            variants.add(new Variant(labels, scenario));
            return;
        }
        for (Axis.Choice choice : axes.get(labels.size()).choices()) {
            List<String> longer =
                    Stream.concat(labels.stream(), Stream.of(choice.label())).toList();
            addVariants(choice.applyTo(scenario), axes, longer, variants);
        }
    }
}
