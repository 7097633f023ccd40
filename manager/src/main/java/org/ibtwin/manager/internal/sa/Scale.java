package org.ibtwin.manager.internal.sa;

import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.ibtwin.fabric.internal.RateCodes;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.MemberRecord;
import org.ibtwin.wire.internal.PathRecord;
import org.ibtwin.wire.internal.SaHeader;
import org.ibtwin.wire.internal.Struct;

/**
 * A component that comes with a selector, by which a query asks for more than a value, less, just that, or the best.
 *
 * @param codes the valid values, from the least to the most
 */
record Scale(Field selector, Field value, List<Integer> codes) {
    private static final List<Integer> MTUS = List.of(1, 2, 3, 4, 5);
    private static final List<Integer> LIFETIMES =
            IntStream.range(0, 64).boxed().toList();
    private static final List<Integer> RATES = IntStream.range(0, 64)
            .filter(code -> RateCodes.gbps(code).isPresent())
            .boxed()
            .sorted(Comparator.comparingDouble(code -> RateCodes.gbps(code).orElseThrow()))
            .toList();

    static final Scale PATH_MTU = new Scale(PathRecord.MTU_SELECTOR, PathRecord.MTU, MTUS);
    static final Scale PATH_RATE = new Scale(PathRecord.RATE_SELECTOR, PathRecord.RATE, RATES);
    static final Scale PATH_LIFETIME = new Scale(PathRecord.LIFETIME_SELECTOR, PathRecord.LIFETIME, LIFETIMES);
    static final Scale GROUP_MTU = new Scale(MemberRecord.MTU_SELECTOR, MemberRecord.MTU, MTUS);
    static final Scale GROUP_RATE = new Scale(MemberRecord.RATE_SELECTOR, MemberRecord.RATE, RATES);
    static final Scale GROUP_LIFETIME = new Scale(MemberRecord.LIFETIME_SELECTOR, MemberRecord.LIFETIME, LIFETIMES);

    private static final int MORE = 0;
    private static final int LESS = 1;
    private static final int EXACTLY = 2;
    private static final int BEST = 3;

    void requireValid(Query query) throws Refusal {
        Refusal.unless(selectorOf(query) == BEST || codes.contains(query.get(value)), SaHeader.STATUS_INVALID_REQUEST);
    }

    boolean isAtMost(int code, int limit) {
        return codes.indexOf(code) <= codes.indexOf(limit);
    }

    boolean accepts(Query query, int code) {
        int order = Integer.compare(codes.indexOf(code), codes.indexOf(query.get(value)));
        return switch (selectorOf(query)) {
            case MORE -> order > 0;
            case LESS -> order < 0;
            case EXACTLY -> order == 0;
            default -> true;
        };
    }

    /** Writes the most, up to a limit, that the query accepts, and tells whether it accepts any. */
    boolean choose(Query query, int limit, Struct record) {
        OptionalInt best = codes.subList(0, codes.indexOf(limit) + 1).reversed().stream()
                .mapToInt(Integer::intValue)
                .filter(code -> accepts(query, code))
                .findFirst();
        best.ifPresent(code -> write(code, record));
        return best.isPresent();
    }

    void write(int code, Struct record) {
        record.set(selector, EXACTLY).set(value, code);
    }

    private int selectorOf(Query query) {
        return query.has(selector, value) ? query.get(selector) : BEST;
    }
}
