package org.ibtwin.app.internal.layout;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ibtwin.app.internal.layout.Layout.Group;
import org.ibtwin.app.internal.layout.Layout.Tier;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Shape;

/**
 * Draws a part with a row for each level. Rows that some block spans form a band, in which the blocks stand side by
 * side; all bands are stretched to one width. Names decide the order wherever the cables leave it open.
 */
final class Tiers {
    static final double HOSTS_Y = 0;

    private static final double LEAVES_Y = -0.4;
    /** The gap beside a block or a director, as a share of its width. */
    private static final double GAP = 0.08;

    private final Graph graph;
    private final int[] levels;
    private final double leafWidth;
    private final Board board;

    Tiers(Graph graph, Shape shape, double leafWidth, Board board) {
        this.graph = graph;
        this.levels = graph.nodes().stream().mapToInt(shape::level).toArray();
        this.leafWidth = leafWidth;
        this.board = board;
    }

    static List<Tier> named(int levels) {
        List<Tier> tiers = new ArrayList<>(List.of(new Tier("Adapters", HOSTS_Y)));
        List<String> names = levels == 1 ? List.of("Switches") : List.of("Leaves", "Spines", "Cores");
        for (int level = 1; level <= levels; level++) {
            boolean usual = level == 1 || levels <= names.size();
            tiers.add(new Tier(usual ? names.get(level - 1) : "Level " + level, yOf(level)));
        }
        return List.copyOf(tiers);
    }

    void draw() {
        List<List<Block>> bands = bands(Blocks.of(graph, levels));
        double width = bands.stream().mapToDouble(this::bandWidth).max().orElseThrow();
        List<Block> bottom = byWhatIsAbove(bands.getFirst());
        drawBand(bottom, width);
        bands.stream().skip(1).forEach(band -> drawBand(aboveTheirCables(band, width), width));

        List<Block> pods = bottom.stream()
                .filter(block -> block.leaves().size() > 1 && !block.others().isEmpty())
                .toList();
        if (pods.size() > 1) {
            pods.forEach(pod -> board.numberedGroup(
                    Group.Kind.POD, "Pod", nodes(pod.all().boxed().toList())));
        }
    }

    private List<List<Block>> bands(List<Block> blocks) {
        Sets tied = new Sets(IntStream.of(levels).max().orElseThrow() + 1);
        for (Block block : blocks) {
            int lowest = lowestLevel(block);
            block.all()
                    .forEach(
                            at -> IntStream.rangeClosed(lowest, levels[at]).forEach(level -> tied.join(lowest, level)));
        }
        return List.copyOf(blocks.stream()
                .collect(groupingBy(block -> tied.least(lowestLevel(block)), TreeMap::new, toList()))
                .values());
    }

    /** Brings together the blocks that lead up to the same switches. */
    private List<Block> byWhatIsAbove(List<Block> band) {
        return Alike.group(band, block -> {
                    int top = block.all().map(at -> levels[at]).max().orElseThrow();
                    return block.all().flatMap(graph::cables).filter(far -> levels[far] > top);
                })
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    /** Sorts blocks by the middle of what they are cabled to. Those that serve most of the width stay as named. */
    private List<Block> aboveTheirCables(List<Block> band, double width) {
        record Pulled(Block block, double x) {}
        return band.stream()
                .map(block -> {
                    DoubleSummaryStatistics xs = block.all()
                            .flatMap(graph::cables)
                            .mapToObj(graph::node)
                            .filter(board::has)
                            .mapToDouble(node -> board.placeOf(node).x())
                            .summaryStatistics();
                    return new Pulled(block, xs.getMax() - xs.getMin() > width / 2 ? width / 2 : xs.getAverage());
                })
                .sorted(Comparator.comparingDouble(Pulled::x))
                .map(Pulled::block)
                .toList();
    }

    private void drawBand(List<Block> band, double width) {
        double stretch = width / bandWidth(band);
        double left = 0;
        for (Block block : band) {
            double share = stretch * widthOf(block);
            drawBlock(block, left + share / 2, band.size() > 1 ? share * (1 - GAP) : share);
            left += share;
        }
    }

    private void drawBlock(Block block, double x, double width) {
        drawRows(block.leaves(), x, width);
        List<List<Integer>> columns = block.columns();
        double stretch = width / columnsWidth(block);
        double left = x - width / 2;
        for (List<Integer> column : columns) {
            double share = stretch * widthOf(column);
            drawRows(column, left + share / 2, columns.size() > 1 ? share * (1 - GAP) : share);
            left += share;
        }
        block.directors().stream()
                .map(this::nodes)
                .forEach(chips -> board.group(Group.Kind.DIRECTOR, Directors.nameOf(chips), chips));
    }

    private void drawRows(List<Integer> switches, double x, double width) {
        rows(switches).forEach((level, row) -> board.putInRow(nodes(row), x, yOf(level), width / row.size()));
    }

    private double bandWidth(List<Block> band) {
        return band.stream().mapToDouble(this::widthOf).sum();
    }

    private double widthOf(Block block) {
        return Math.max(widthOf(block.leaves()), columnsWidth(block));
    }

    private double columnsWidth(Block block) {
        return block.columns().stream().mapToDouble(this::widthOf).sum();
    }

    /** Returns the width of the widest row. */
    private double widthOf(List<Integer> switches) {
        return rows(switches).entrySet().stream()
                .mapToDouble(row -> row.getValue().size() * (row.getKey() == 1 ? leafWidth : 1))
                .max()
                .orElse(0);
    }

    private Map<Integer, List<Integer>> rows(List<Integer> switches) {
        return switches.stream().collect(groupingBy(at -> levels[at], TreeMap::new, toList()));
    }

    private int lowestLevel(Block block) {
        return block.all().map(at -> levels[at]).min().orElseThrow();
    }

    private List<Node> nodes(Collection<Integer> switches) {
        return switches.stream().map(graph::node).toList();
    }

    private static double yOf(int level) {
        return LEAVES_Y - (level - 1);
    }
}
