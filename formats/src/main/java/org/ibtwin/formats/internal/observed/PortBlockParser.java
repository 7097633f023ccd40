package org.ibtwin.formats.internal.observed;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.formats.internal.UnreadableLineException;
import org.jspecify.annotations.Nullable;

/** Reads ibdiagnet's {@code .cables} and {@code .pm}: under a heading for each port, its module or its counters. */
final class PortBlockParser implements ToolParser {
    private static final Pattern HEADING =
            Pattern.compile("(?i)Port=(\\d++) lid=(\\w++) guid=(\\w++) (?!.*priority:).*");
    private static final Pattern COUNTER = Pattern.compile("([a-z][\\w\\[\\]]*+)\\s*+=\\s*+(\\S++)");
    private static final Pattern MODULE_FIELD = Pattern.compile("([A-Z][^:'\"]*+):\\s*+(.*)");

    private final Session session;
    private final Set<String> fields = new HashSet<>();
    private PortReading.@Nullable Builder port;
    private Counters.Builder counters = Counters.builder();
    private CableDraft cable = new CableDraft();

    PortBlockParser(Session session) {
        this.session = session;
    }

    @Override
    public boolean read(String line) {
        Matcher heading = HEADING.matcher(line);
        if (heading.matches()) {
            end();
            NodeRef node =
                    NodeRef.UNKNOWN.withPortGuid(Values.hex(heading.group(3))).withLid(Values.lid(heading.group(2)));
            port = session.readings(Ibdiagnet.TOOL).port(node.port(Values.port(heading.group(1))));
            return true;
        }
        if (port == null) {
            return false;
        }
        Matcher counter = COUNTER.matcher(line);
        Matcher field = MODULE_FIELD.matcher(line);
        if (counter.matches()) {
            requireNew(counter.group(1));
            session.counterNames.find(counter.group(1)).add(counters, counter.group(2));
        } else if (field.matches()) {
            requireNew(field.group(1));
            cable.take(Values.key(field.group(1)), field.group(2));
        } else {
            return false;
        }
        return true;
    }

    @Override
    public void end() {
        if (port != null) {
            port.addCounters(counters.build());
            cable.build().ifPresent(port::cable);
            counters = Counters.builder();
            cable = new CableDraft();
        }
        port = null;
        fields.clear();
    }

    /** A field that comes again belongs to a port whose heading is lost. */
    private void requireNew(String field) {
        if (!fields.add(field)) {
            end();
            throw new UnreadableLineException();
        }
    }
}
