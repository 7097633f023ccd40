package org.ibtwin.formats.internal.observed;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.PortStatus;

/** What iblinkinfo shows beyond the cabling: the ports that are disabled, and those that no manager has made active. */
final class DumpStates {
    private static final Pattern SWITCH = Pattern.compile("Switch:? +0x(\\p{XDigit}{1,16})\\s.*");
    private static final Pattern PORT = Pattern.compile(
            "(?:0x(?<guid>\\p{XDigit}{1,16})\\s++(?:\".*?\"\\s++)?)?\\d++\\s++(?<number>\\d{1,3})\\[[^\\]]*+\\]\\s*+==\\("
                    + "[^/]*?\\b(?<state>[A-Za-z]++)/\\s*+(?<physical>\\w++)\\)==>.*");

    private static final int LONGEST_LINE = 1000;

    private final Map<PortRef, PortReading> readings = new LinkedHashMap<>();
    private long switchGuid;

    void take(String line) {
        Matcher heading = SWITCH.matcher(line);
        if (heading.matches()) {
            switchGuid = Values.hex(heading.group(1));
        } else if (line.length() <= LONGEST_LINE && line.contains("==(")) {
            Matcher port = PORT.matcher(line);
            if (port.matches()) {
                takePort(port);
            }
        }
    }

    Collection<PortReading> readings() {
        return readings.values();
    }

    private void takePort(Matcher port) {
        long guid = port.group("guid") == null ? switchGuid : Values.hex(port.group("guid"));
        PortRef name = NodeRef.UNKNOWN.withPortGuid(guid).port(Integer.parseInt(port.group("number")));
        LinkWords.status(port.group("state"), port.group("physical"))
                .filter(status -> guid != 0 && status != PortStatus.ACTIVE && status != PortStatus.DOWN)
                .ifPresent(status ->
                        readings.put(name, PortReading.of(name).status(status).build()));
    }
}
