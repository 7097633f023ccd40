package org.ibtwin.twin.internal.emulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Shape;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.NodeNameMap;
import org.ibtwin.testkit.Corpus;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class CorpusDiscoveryTest {
    private static final String FABRIC_FILE =
            "(ibnetdiscover|ibnetdiscover-p|iblinkinfo|ibsim-net)/.*|.*\\.(ibnetdiscover|lst)";

    @TempDir
    Path folder;

    @TestFactory
    List<DynamicTest> ibnetdiscoverReturnsEachWholeFabricAsItWasLoaded() throws IOException {
        List<DynamicTest> tests = Files.readAllLines(Corpus.file("MANIFEST.tsv")).stream()
                .map(line -> line.split("\t", -1)[0])
                .filter(name -> name.matches(FABRIC_FILE))
                .flatMap(this::testIfWhole)
                .toList();
        assertThat(tests).hasSizeGreaterThan(10);
        return tests;
    }

    private Stream<DynamicTest> testIfWhole(String name) {
        FabricFile file = FabricReader.read(Corpus.file(name));
        boolean isWhole = Shape.of(file.fabric()).parts().size() == 1;
        return isWhole ? Stream.of(DynamicTest.dynamicTest(name, () -> rediscover(file.fabric()))) : Stream.empty();
    }

    private void rediscover(Fabric loaded) {
        try (Rig rig = Rig.managed(loaded, folder)) {
            byte[] dump = rig.run("ibnetdiscover").getBytes(UTF_8);
            Fabric found = FabricReader.read(new ByteArrayInputStream(dump), "ibnetdiscover", NodeNameMap.empty())
                    .fabric();
            assertThat(nodes(found)).isEqualTo(nodes(loaded));
            assertThat(cables(found)).isEqualTo(cables(loaded));
            assertThat(LidAssignment.complete(found).assigned()).isEmpty();
            Map<String, Integer> foundLids = lids(found.endPorts());
            assertThat(lids(portsWithValidLids(loaded)).entrySet())
                    .filteredOn(port -> !port.getValue().equals(foundLids.get(port.getKey())))
                    .isEmpty();
            assertThat(rig.emulation.status().activeLinks())
                    .isEqualTo(loaded.links().size());
        }
    }

    private static List<String> nodes(Fabric fabric) {
        return fabric.nodes().stream()
                .map(node -> "%x %s %d %s".formatted(node.guid(), node.kind(), node.portCount(), node.description()))
                .sorted()
                .toList();
    }

    private static List<String> cables(Fabric fabric) {
        return fabric.ports().stream()
                .filter(Port::isLinked)
                .map(port ->
                        id(port) + " " + id(port.peer()) + " " + port.link().rate())
                .sorted()
                .toList();
    }

    /** Of two ports with the same LID, either may keep it. */
    private static List<Port> portsWithValidLids(Fabric fabric) {
        Set<Integer> disputed = new HashSet<>();
        LidAssignment.complete(fabric)
                .assigned()
                .forEach(port -> disputed.add(fabric.ports().get(port.index()).lid()));
        return fabric.endPorts().stream()
                .filter(port -> !disputed.contains(port.lid()))
                .toList();
    }

    private static Map<String, Integer> lids(List<Port> ports) {
        return ports.stream().collect(Collectors.toMap(CorpusDiscoveryTest::id, Port::lid));
    }

    private static String id(Port port) {
        return Long.toHexString(port.node().guid()) + ":" + port.number();
    }
}
