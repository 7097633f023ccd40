package org.ibtwin.twin.internal.scenario.yaml;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One entry under a study's {@code vary:}, which is the values of one key, or named cases that each set several. */
record Axis(String name, List<Choice> choices) {

    record Choice(String label, List<Overrides> overrides) {
        Yaml applyTo(Yaml scenario) {
            Yaml changed = scenario;
            for (Overrides override : overrides) {
                changed = override.applyTo(changed);
            }
            return changed;
        }
    }

    static Axis read(Yaml entry) {
        List<Choice> choices = entry.isMapping()
                ? entry.entries().values().stream().map(Axis::namedCase).toList()
                : entry.items().stream()
                        .map(value -> new Choice(label(value), List.of(new Overrides(entry, value))))
                        .toList();
        StudyReader.requireDistinct(entry, choices.stream().map(Choice::label).toList());
        return new Axis(entry.key(), choices);
    }

    /** What a later axis sets again would not vary, although the results said so. */
    static void requireIndependent(List<Axis> axes) {
        Map<String, String> axisByKey = new LinkedHashMap<>();
        for (Axis axis : axes) {
            List<Overrides> all = axis.choices.stream()
                    .flatMap(choice -> choice.overrides.stream())
                    .toList();
            axisByKey.forEach((key, earlier) -> all.forEach(later -> later.requireToLeave(key, earlier)));
            all.forEach(each -> axisByKey.put(each.path(), axis.name));
        }
    }

    private static Choice namedCase(Yaml entry) {
        if (!entry.isMapping()) {
            throw entry.error("'" + entry.key() + "' is taken for the name of a case, which needs keys, as in '"
                    + entry.key() + ": {settings.mtu: 2048}'; to vary one key, write 'settings.mtu: [1024, 2048]'");
        }
        return new Choice(
                entry.key(),
                entry.entries().values().stream()
                        .map(value -> new Overrides(value, value))
                        .toList());
    }

    private static String label(Yaml value) {
        if (value.isList()) {
            return value.items().stream().map(Axis::label).collect(Collectors.joining(", ", "[", "]"));
        }
        return value.isText()
                ? value.text()
                : value.entries().values().stream()
                        .map(entry -> entry.key() + ": " + label(entry))
                        .collect(Collectors.joining(", ", "{", "}"));
    }
}
