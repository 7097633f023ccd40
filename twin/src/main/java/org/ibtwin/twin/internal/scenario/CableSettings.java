package org.ibtwin.twin.internal.scenario;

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
            List<String> assignments = List.of(cable.group(2).strip().split("\\s+", -1));
            cabling = cabling.withLink(cable.group(1), LinkProperty.parseAll(assignments));
            at = cable.end();
        } while (at < text.length());
        return settings.withCabling(cabling);
    }

    /** Returns the ports that such a text names, as it spells them. It skips what is faulty. */
    public static List<String> portsIn(String text) {
        return ONE_CABLE
                .matcher(text.strip())
                .results()
                .map(cable -> cable.group(1))
                .toList();
    }
}
