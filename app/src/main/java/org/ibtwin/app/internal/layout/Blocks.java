package org.ibtwin.app.internal.layout;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Divides a tree into blocks. A pod is leaves that are cabled alike, with the spines or directors that serve mainly them. */
final class Blocks {
    private static final int NONE = -1;

    private final Graph graph;
    private final int[] levels;
    private final List<List<Integer>> directors;
    private final BitSet housed = new BitSet();
    /** By switch: itself, or the first chip of its director, which stands for all. */
    private final int[] box;
    /** By switch: the pod of a leaf, and otherwise NONE. */
    private final int[] podOfLeaf;

    private Blocks(Graph graph, int[] levels) {
        this.graph = graph;
        this.levels = levels;
        directors = Directors.of(graph, at -> levels[at]);
        box = graph.all().toArray();
        for (List<Integer> chips : directors) {
            chips.forEach(housed::set);
            chips.forEach(chip -> box[chip] = chips.getFirst());
        }
        podOfLeaf = new int[graph.size()];
        Arrays.fill(podOfLeaf, NONE);
    }

    static List<Block> of(Graph graph, int[] levels) {
        return new Blocks(graph, levels).divide();
    }

    private List<Block> divide() {
        List<List<Integer>> pods = Alike.group(
                standalone(at -> levels[at] == 1),
                leaf -> graph.cables(leaf).filter(far -> levels[far] > 1).map(far -> box[far]));
        for (int pod = 0; pod < pods.size(); pod++) {
            for (int leaf : pods.get(pod)) {
                podOfLeaf[leaf] = pod;
            }
        }
        Map<Integer, List<List<Integer>>> directorsByPod = directors.stream().collect(groupingBy(this::podOf));
        Map<Integer, List<Integer>> othersByPod =
                standalone(at -> levels[at] > 1).stream().collect(groupingBy(at -> podOf(List.of(at))));

        List<Block> blocks = new ArrayList<>();
        for (int pod = 0; pod < pods.size(); pod++) {
            blocks.add(new Block(
                    pods.get(pod),
                    directorsByPod.getOrDefault(pod, List.of()),
                    othersByPod.getOrDefault(pod, List.of())));
        }
        for (List<Integer> chips : directorsByPod.getOrDefault(NONE, List.of())) {
            blocks.add(new Block(List.of(), List.of(chips), List.of()));
        }
        blocks.addAll(shared(othersByPod.getOrDefault(NONE, List.of())));
        return blocks;
    }

    /** Groups the switches that serve several pods by what is below them, which finds the planes of a core. */
    private List<Block> shared(List<Integer> switches) {
        return switches.stream()
                .map(at -> levels[at])
                .distinct()
                .sorted()
                .map(level ->
                        switches.stream().filter(at -> levels[at] == level).toList())
                .flatMap(row -> Alike.group(row, this::below).stream())
                .map(alike -> new Block(List.of(), List.of(), alike))
                .toList();
    }

    /** Returns the pod that most of the cables from below come from. A director that has leaves of its own is in none. */
    private int podOf(List<Integer> chips) {
        if (chips.stream().mapToInt(chip -> levels[chip]).min().orElseThrow() != 2) {
            return NONE;
        }
        int[] sources = chips.stream()
                .filter(chip -> levels[chip] == 2)
                .flatMapToInt(this::below)
                .map(leaf -> podOfLeaf[leaf])
                .toArray();
        return Arrays.stream(sources).boxed().collect(groupingBy(pod -> pod, counting())).entrySet().stream()
                .filter(pod -> 2 * pod.getValue() > sources.length)
                .mapToInt(Map.Entry::getKey)
                .findAny()
                .orElse(NONE);
    }

    private IntStream below(int at) {
        return graph.cables(at).filter(far -> levels[far] < levels[at]);
    }

    private List<Integer> standalone(IntPredicate wanted) {
        return graph.all().filter(at -> !housed.get(at)).filter(wanted).boxed().toList();
    }
}
