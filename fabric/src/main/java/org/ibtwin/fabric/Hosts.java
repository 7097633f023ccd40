package org.ibtwin.fabric;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.ibtwin.fabric.internal.AdapterText;
import org.ibtwin.fabric.internal.NaturalOrder;

/** Groups adapters into hosts. No dump says which belong together, but drivers describe them as "HOST DEVICE". */
final class Hosts {
    private static final String NO_NAME = "";
    private static final Set<String> PLACEHOLDERS =
            Set.of("localhost", "mellanox", "nvidia", "qlogic", "intel", "voltaire");
    private static final Pattern CHIP = Pattern.compile("MT\\d{4,5}");
    /** A device and a remark, or the other way round, as in Exadata's {@code db01 S 192.168.10.1 HCA-1}. */
    private static final Pattern DEVICE_AMONG_WORDS = Pattern.compile("\\S*\\d\\s.*|.*\\s(HCA-|mlx\\d_)\\d+");
    /** Sources that give only port GUIDs show a dual-port adapter as two with one description. */
    private static final int PORTS_PER_ADAPTER = 2;

    private static final int MOST_ADAPTERS_PER_HOST = 16;

    private final Map<String, Integer> uses = new HashMap<>();

    private Hosts(List<Node> adapters) {
        adapters.forEach(adapter -> uses.merge(AdapterText.of(adapter).whole(), 1, Integer::sum));
    }

    /** Returns the named hosts in natural order, then the nameless ones by GUID. */
    static List<Host> of(List<Node> adapters) {
        Hosts naming = new Hosts(adapters);
        // A dump's own order is nearly sorted, which makes the sort short.
        Map<String, List<Node>> byName = new LinkedHashMap<>();
        List<Node> nameless = new ArrayList<>();
        for (Node adapter : adapters) {
            String name = naming.hostName(adapter);
            (name.isEmpty() ? nameless : byName.computeIfAbsent(name, _ -> new ArrayList<>())).add(adapter);
        }

        List<Host> hosts = new ArrayList<>();
        Comparator<Node> byDevice = (a, b) -> NaturalOrder.compare(a.name(), b.name());
        byName.forEach((name, members) -> {
            members.sort(byDevice);
            hosts.add(new Host(name, true, members));
        });
        hosts.sort((a, b) -> NaturalOrder.compare(a.name(), b.name()));
        nameless.sort((a, b) -> Long.compareUnsigned(a.guid(), b.guid()));
        nameless.forEach(adapter -> hosts.add(new Host(Guids.format(adapter.guid()), false, List.of(adapter))));
        return List.copyOf(hosts);
    }

    private String hostName(Node adapter) {
        AdapterText text = AdapterText.of(adapter);
        String name = text.host();
        String device = text.device();
        if (!text.hostIsWholeWord() || !isDevice(device)) {
            return NO_NAME;
        }
        boolean identifies = !adapter.alias().isEmpty()
                || (uses.getOrDefault(text.whole(), 0) <= mostUses(adapter, name, device) && !isPlaceholder(name));
        return identifies ? name : NO_NAME;
    }

    /**
     * A description that occurs more often comes from a shared system image. One that names no device is the same on
     * all adapters of its host, and a number tells it from the name of an image.
     */
    private static int mostUses(Node adapter, String name, String device) {
        if (device.isEmpty() && name.chars().anyMatch(Character::isDigit)) {
            return MOST_ADAPTERS_PER_HOST;
        }
        return adapter.guidOrigin() == GuidOrigin.PORT ? PORTS_PER_ADAPTER : 1;
    }

    private static boolean isDevice(String words) {
        return words.indexOf(' ') < 0 || DEVICE_AMONG_WORDS.matcher(words).matches();
    }

    /** Tells the first word of a factory description, or the name of a host that has not been given one yet. */
    private static boolean isPlaceholder(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return PLACEHOLDERS.contains(lower)
                || lower.startsWith("localhost.")
                || lower.startsWith("connectx")
                || (name.startsWith("MT") && CHIP.matcher(name).matches());
    }
}
