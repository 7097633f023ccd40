package org.ibtwin.twin.internal.job;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;

/**
 * A number of hosts, as in {@code 8} or {@code 8 of gpu[01-64]}.
 *
 * @param among the list to pick from. A scheduler's names hosts that are switched off, which no dump shows.
 */
record HostCount(int hosts, Optional<String> among) {
    private static final Pattern FORM = Pattern.compile("(?is)(\\d{1,9})(?:\\s*of\\s+(.+))?");
    private static final int NAMES_SHOWN = 3;

    static Optional<HostCount> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches()
                ? Optional.of(new HostCount(Integer.parseInt(parts.group(1)), Optional.ofNullable(parts.group(2))))
                : Optional.empty();
    }

    /** Returns the ports of the hosts to pick from. A list that fits none is refused. */
    List<Port> pool(Fabric fabric) {
        if (among.isEmpty()) {
            return fabric.hostPorts();
        }
        NodeLookup lookup = NodeLookup.of(fabric);
        List<String> known =
                names().stream().filter(name -> isKnown(lookup, name)).toList();
        return lookup.hostPorts(known.isEmpty() ? among.get() : String.join(",", known));
    }

    /** Tells of the names that are passed over, since they may be mistyped. */
    Optional<Notice> absentNames(Fabric fabric) {
        if (among.isEmpty()) {
            return Optional.empty();
        }
        NodeLookup lookup = NodeLookup.of(fabric);
        List<String> absent =
                names().stream().filter(name -> !isKnown(lookup, name)).toList();
        String text = "the fabric lacks " + Listing.count(absent.size(), "name") + " of the list: "
                + Listing.of(absent, NAMES_SHOWN);
        return absent.isEmpty() ? Optional.empty() : Optional.of(new Notice("hosts-absent", text).withItems(absent));
    }

    private List<String> names() {
        return HostList.expand(among.orElseThrow());
    }

    /** A name may end in a port. */
    private static boolean isKnown(NodeLookup lookup, String name) {
        return !lookup.nodes(name).isEmpty()
                || !lookup.nodes(name.replaceFirst(":[^:]*$", "")).isEmpty();
    }
}
