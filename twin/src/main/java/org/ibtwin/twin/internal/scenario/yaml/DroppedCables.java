package org.ibtwin.twin.internal.scenario.yaml;

import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Notice;
import org.ibtwin.twin.internal.scenario.CableSettings;

/** An axis replaces a scenario's {@code cable}, like any key. That surprises one who knows that the option adds. */
final class DroppedCables {
    private DroppedCables() {}

    static Optional<Notice> notice(Yaml scenario, List<Variant> variants) {
        List<String> dropped = portsOf(scenario).stream()
                .distinct()
                .filter(port -> variants.stream()
                        .anyMatch(variant -> !portsOf(variant.root()).contains(port)))
                .toList();
        return dropped.isEmpty()
                ? Optional.empty()
                : Optional.of(new Notice(
                        "axis-replaces-cable",
                        "an axis replaces the scenario's 'cable', so some runs lack what that says of "
                                + String.join(", ", dropped)
                                + "; to keep it, repeat it in each value, after a semicolon"));
    }

    private static List<String> portsOf(Yaml scenario) {
        return scenario.find("settings")
                .flatMap(settings -> settings.find("cable"))
                .filter(Yaml::isText)
                .map(cable -> CableSettings.portsIn(cable.text()))
                .orElse(List.of());
    }
}
