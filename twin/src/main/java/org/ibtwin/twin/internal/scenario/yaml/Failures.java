package org.ibtwin.twin.internal.scenario.yaml;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.twin.internal.scenario.Fault;
import org.ibtwin.twin.internal.scenario.Scenario;
import org.ibtwin.twin.internal.scenario.Value;

/** One item under a study's {@code failures:}, which is none, a fault, several at once, or one fault for each part. */
public final class Failures {
    public static final String NONE = "none";

    private static final Pattern EACH = Pattern.compile("(?<=\\s)each(?:[ -](?:switch[ -])?[a-z]+)?(?=\\s|$)");

    private final Yaml item;
    private final List<String> faults;

    private Failures(Yaml item, List<String> faults) {
        this.item = item;
        this.faults = faults;
    }

    static Failures none(Yaml culprit) {
        return new Failures(culprit, List.of());
    }

    static Failures read(Yaml item) {
        if (item.isText() && item.text().equalsIgnoreCase(NONE)) {
            return none(item);
        }
        FormCheck.require(item.isList() ? new Form.ListOf(new Form.Scalar("")) : new Form.Scalar(""), item);
        Failures failures =
                new Failures(item, item.items().stream().map(Yaml::text).toList());
        failures.parts();
        item.items().forEach(fault -> fault.read(Fault::parse));
        return failures;
    }

    public boolean needsFabric() {
        return parts().isPresent();
    }

    /** Returns one for each part of the fabric that this speaks of, or else itself. */
    public List<Failures> in(Fabric fabric) {
        List<Failures> all = parts().map(
                        parts -> parts.namesIn(fabric).stream().map(this::of).toList())
                .orElse(List.of(this));
        if (all.isEmpty()) {
            throw item.error("the fabric has no such part; name others");
        }
        return all;
    }

    /** Adds these faults to the scenario's own. */
    public Scenario addTo(Scenario scenario) {
        List<Fault> all = new ArrayList<>(scenario.faults());
        faults.forEach(fault -> all.add(item.blame(() -> scenario.targets().check(Fault.parse(fault)))));
        return scenario.withFaults(all);
    }

    @Override
    public String toString() {
        return faults.isEmpty() ? NONE : String.join(" and ", faults);
    }

    private Failures of(String part) {
        return new Failures(
                item,
                faults.stream()
                        .map(fault -> EACH.matcher(fault).replaceFirst(Matcher.quoteReplacement(part)))
                        .toList());
    }

    private Optional<Parts> parts() {
        List<String> words = faults.stream()
                .flatMap(fault -> EACH.matcher(fault).results())
                .map(found -> found.group())
                .toList();
        if (words.size() > 1) {
            throw item.error("only one of the faults that strike together can be of each part; name the others");
        }
        return words.stream()
                .findFirst()
                .map(word ->
                        item.blame(() -> Value.oneOf(word.replace(' ', '-'), "set of parts", List.of(Parts.values()))));
    }
}
