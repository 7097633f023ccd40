package org.ibtwin.twin.internal.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.fabric.internal.LinkProperty;
import org.ibtwin.formats.PlanFile;
import org.ibtwin.formats.PlanReader;
import org.ibtwin.sim.Cabling;
import org.ibtwin.sim.SimulationSettings;

/** Reads the settings that describe cables. */
public final class CableSettings {
    /** Names of switches hold semicolons too, so only one that follows a value ends a cable. */
    private static final Pattern ONE_CABLE =
            Pattern.compile("([^=]+?)(?<!\\s)((?:\\s++[\\w-]++=[^\\s;]++)++)\\s*+(?:;\\s*|$)");

    /** One figure of one cable, whose port and value are spelt as the user did. */
    public record Statement(String port, LinkProperty property, String value) {
        @Override
        public String toString() {
            return port + " " + property + "=" + value;
        }
    }

    private CableSettings() {}

    static BiFunction<SimulationSettings, Value, SimulationSettings> ofAllLinks(LinkProperty property) {
        return (settings, value) ->
                settings.withCabling(settings.cabling().withAllLinks(property.set(LinkSpec.defaults(), value.text())));
    }

    static SimulationSettings fromFile(SimulationSettings settings, Value value) {
        PlanFile file = PlanReader.readCables(value.folder().resolve(value.text()));
        return settings.withCabling(settings.cabling().withPlan(file.plan())).withWarnings(file.notices());
    }

    /** Reads {@code leaf0:19 length=30m fec=rs-528; node7 ber=1e-9}. */
    static SimulationSettings ofSomeLinks(SimulationSettings settings, Value value) {
        String text = value.text().strip();
        Matcher cable = ONE_CABLE.matcher(text);
        Cabling cabling = settings.cabling();
        int at = 0;
        do {
            if (!cable.region(at, text.length()).lookingAt()) {
                throw new InputException("'" + text.substring(at)
                        + "' describes no cable; write a port and its figures, as in 'leaf0:19 length=30m fec=rs-528'");
            }
            cabling = cabling.withLink(cable.group(1), LinkProperty.parseAll(assignmentsOf(cable)));
            at = cable.end();
        } while (at < text.length());
        return settings.withCabling(cabling);
    }

    /** Returns each figure that such a text gives. It skips what is faulty. */
    public static List<Statement> statementsIn(String text) {
        List<Statement> statements = new ArrayList<>();
        Matcher cable = ONE_CABLE.matcher(text.strip());
        while (cable.find()) {
            for (String assignment : assignmentsOf(cable)) {
                String[] sides = assignment.split("=", 2);
                LinkProperty.find(sides[0])
                        .ifPresent(property -> statements.add(new Statement(cable.group(1), property, sides[1])));
            }
        }
        return statements;
    }

    private static List<String> assignmentsOf(Matcher cable) {
        return List.of(cable.group(2).strip().split("\\s+", -1));
    }
}
