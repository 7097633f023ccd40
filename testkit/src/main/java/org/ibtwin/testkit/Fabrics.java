package org.ibtwin.testkit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.NodeBuilder;

/** Fabrics of the usual shapes, with valid LIDs. */
public final class Fabrics {
    private static final List<String> MIXED_RATES =
            List.of("1xSDR", "4xQDR", "4xFDR", "4xEDR", "2xHDR", "4xNDR", "4xXDR");

    private Fabrics() {}

    public static Fabric oneSwitch(int hosts, String rate) {
        Sketch sketch = new Sketch(rate);
        sketch.addSwitch("switch", hosts, hosts);
        return sketch.build();
    }

    /** A full fat tree of two levels, with radix² / 2 hosts. */
    public static Fabric fatTree2(int radix, String rate) {
        Sketch sketch = new Sketch(rate);
        List<NodeBuilder> leaves = row(sketch, "leaf", radix, radix, radix / 2);
        connectAll(sketch, leaves, row(sketch, "spine", radix / 2, radix, 0));
        return sketch.build();
    }

    /** A full fat tree of two levels, with so many cables from each leaf to each spine. */
    public static Fabric trunkedTree(int leafCount, int spineCount, int cables, String rate) {
        Sketch sketch = new Sketch(rate);
        List<NodeBuilder> leaves = row(sketch, "leaf", leafCount, 2 * spineCount * cables, spineCount * cables);
        List<NodeBuilder> spines = row(sketch, "spine", spineCount, leafCount * cables, 0);
        IntStream.range(0, cables).forEach(_ -> connectAll(sketch, leaves, spines));
        return sketch.build();
    }

    /** A full fat tree of three levels, with radix³ / 4 hosts. */
    public static Fabric fatTree3(int radix, String rate) {
        Sketch sketch = new Sketch(rate);
        int half = radix / 2;
        List<NodeBuilder> spines = row(sketch, "spine", half * half, radix, 0);
        for (int pod = 0; pod < radix; pod++) {
            List<NodeBuilder> leaves = row(sketch, "leaf" + pod + "-", half, radix, half);
            List<NodeBuilder> middle = row(sketch, "agg" + pod + "-", half, radix, 0);
            connectAll(sketch, leaves, middle);
            for (int i = 0; i < half; i++) {
                connectAll(sketch, middle.subList(i, i + 1), spines.subList(i * half, (i + 1) * half));
            }
        }
        return sketch.build();
    }

    /** A torus; with one dimension, a ring. */
    public static Fabric torus(int hostsPerSwitch, String rate, int... dimensions) {
        Sketch sketch = new Sketch(rate);
        int count = IntStream.of(dimensions).reduce(1, Math::multiplyExact);
        List<NodeBuilder> switches = row(sketch, "sw", count, hostsPerSwitch + 2 * dimensions.length, hostsPerSwitch);
        int stride = 1;
        for (int size : dimensions) {
            for (int i = 0; i < count; i++) {
                boolean wraps = i / stride % size == size - 1;
                sketch.connect(switches.get(i), switches.get(wraps ? i - (size - 1) * stride : i + stride));
            }
            stride *= size;
        }
        return sketch.build();
    }

    /** A connected fabric of no shape: mixed rates, parallel links, and switches with and without hosts. */
    public static Fabric random(long seed) {
        Random random = new Random(seed);
        Sketch sketch = new Sketch("4xEDR");
        List<NodeBuilder> switches = row(sketch, "sw", 2 + random.nextInt(14), 64, 0);
        for (int i = 1; i < switches.size(); i++) {
            for (int cables = 1 + random.nextInt(3); cables > 0; cables--) {
                sketch.connect(switches.get(i), switches.get(random.nextInt(i)), pick(MIXED_RATES, random));
            }
        }
        for (int hosts = 2 + random.nextInt(2 * switches.size()); hosts > 0; hosts--) {
            sketch.connect(pick(switches, random), sketch.addHost(), pick(MIXED_RATES, random));
        }
        return sketch.build();
    }

    /** Pulls cables between switches at random. */
    public static Fabric damaged(Fabric fabric, int cables, long seed) {
        List<Link> links = new ArrayList<>(fabric.links());
        links.removeIf(link -> !link.joinsSwitches());
        Collections.shuffle(links, new Random(seed));
        return fabric.without(links.subList(0, cables));
    }

    private static List<NodeBuilder> row(Sketch sketch, String prefix, int count, int ports, int hosts) {
        return IntStream.range(0, count)
                .mapToObj(i -> sketch.addSwitch(String.format(Locale.ROOT, "%s%03d", prefix, i), ports, hosts))
                .toList();
    }

    private static void connectAll(Sketch sketch, List<NodeBuilder> lower, List<NodeBuilder> upper) {
        lower.forEach(a -> upper.forEach(b -> sketch.connect(a, b)));
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
