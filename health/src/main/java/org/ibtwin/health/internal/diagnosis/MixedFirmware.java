package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.health.internal.diagnosis.Confidence.LOW;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.NaturalOrder;

/** Finds devices that run older firmware than others of the same model and board. */
final class MixedFirmware {
    private MixedFirmware() {}

    static void find(Evidence evidence, Suspects suspects) {
        Map<String, TreeMap<String, List<Node>>> byProduct = new LinkedHashMap<>();
        evidence.nodes().forEach((node, reading) -> {
            String product = (reading.model() + " " + reading.board()).strip();
            if (!reading.firmware().isEmpty() && !product.isEmpty()) {
                byProduct
                        .computeIfAbsent(product, _ -> new TreeMap<>(NaturalOrder::compare))
                        .computeIfAbsent(reading.firmware(), _ -> new ArrayList<>())
                        .add(node);
            }
        });
        byProduct.forEach((product, byVersion) -> {
            if (byVersion.size() > 1) {
                suspects.add(accuse(product, byVersion));
            }
        });
    }

    private static Suspect accuse(String product, SortedMap<String, List<Node>> byVersion) {
        List<Node> behind = byVersion.headMap(byVersion.lastKey()).values().stream()
                .flatMap(List::stream)
                .toList();
        List<Port> ports = behind.stream().map(node -> node.ports().getFirst()).toList();
        Suspect suspect = new Suspect(Kind.MIXED_FIRMWARE, Verdict.warning(LOW), Words.some(behind), ports)
                .weighing(behind.size());
        byVersion.forEach((version, nodes) -> suspect.because(
                "firmware " + version + " is on " + Listing.count(nodes.size(), "device") + " of " + product));
        return suspect;
    }
}
