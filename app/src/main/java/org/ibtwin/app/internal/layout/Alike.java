package org.ibtwin.app.internal.layout;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Groups things that are cabled to much the same switches. A few missing or stray cables do not part them. */
final class Alike {
    private Alike() {}

    /** Returns the groups in the order of their first members, with the members in the order given. */
    static <T> List<List<T>> group(List<T> items, Function<T, IntStream> cabledTo) {
        List<BitSet> reach = items.stream()
                .map(item -> cabledTo.apply(item).collect(BitSet::new, BitSet::set, BitSet::or))
                .toList();
        // The best cabled found the groups, so that a damaged switch joins one rather than defines it.
        List<Integer> fullestFirst = IntStream.range(0, items.size())
                .boxed()
                .sorted(Comparator.comparingInt(i -> -reach.get(i).cardinality()))
                .toList();
        List<Integer> founders = new ArrayList<>();
        int[] founderOf = new int[items.size()];
        for (int i : fullestFirst) {
            founderOf[i] = closest(i, founders, reach);
            if (founderOf[i] == i) {
                founders.add(i);
            }
        }
        Map<Integer, List<T>> groups = new LinkedHashMap<>();
        for (int i = 0; i < items.size(); i++) {
            groups.computeIfAbsent(founderOf[i], _ -> new ArrayList<>()).add(items.get(i));
        }
        return List.copyOf(groups.values());
    }

    /** Returns the founder that shares most with an item, if that is over half of what the item has, or else the item. */
    private static int closest(int item, List<Integer> founders, List<BitSet> reach) {
        BitSet own = reach.get(item);
        int best = item;
        int most = own.cardinality() / 2;
        for (int founder : founders) {
            if (own.intersects(reach.get(founder))) {
                int shared = (int) own.stream().filter(reach.get(founder)::get).count();
                if (shared > most) {
                    best = founder;
                    most = shared;
                }
            }
        }
        return best;
    }
}
