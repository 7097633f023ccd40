package org.ibtwin.twin.internal.scenario.yaml;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.LinkProperty;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.twin.internal.scenario.CableSettings;
import org.ibtwin.twin.internal.scenario.CableSettings.Statement;

/** An axis replaces a scenario's {@code cable}, like any key. That surprises one who knows that the option adds. */
final class DroppedCables {
    private static final int SHOWN = 5;

    private record Subject(String port, LinkProperty property) {
        /** A margin takes a bit error rate's place. */
        static Subject of(Statement statement) {
            LinkProperty property = statement.property();
            return new Subject(statement.port(), property == LinkProperty.MARGIN ? LinkProperty.BER : property);
        }
    }

    private DroppedCables() {}

    /** No fabric has been read yet, so two names of one cable cannot be told from two cables. */
    static Optional<Notice> notice(Yaml scenario, List<Variant> variants) {
        List<Set<Subject>> kept = variants.stream()
                .map(variant ->
                        statementsOf(variant.root()).stream().map(Subject::of).collect(Collectors.toSet()))
                .distinct()
                .toList();
        List<Statement> dropped = statementsOf(scenario).stream()
                .distinct()
                .filter(statement -> !kept.stream().allMatch(subjects -> subjects.contains(Subject.of(statement))))
                .toList();
        if (dropped.isEmpty()) {
            return Optional.empty();
        }
        String message = "an axis replaces the scenario's 'cable', so some runs lack " + Listing.of(dropped, SHOWN)
                + ", unless their value gives that by another name of the cable, such as its other end;"
                + " to keep it, repeat it in each value, after a semicolon";
        return Optional.of(new Notice("axis-replaces-cable", message).withItems(dropped));
    }

    private static List<Statement> statementsOf(Yaml scenario) {
        return scenario.find("settings")
                .flatMap(settings -> settings.find("cable"))
                .filter(Yaml::isText)
                .map(cable -> CableSettings.statementsIn(cable.text()))
                .orElse(List.of());
    }
}
