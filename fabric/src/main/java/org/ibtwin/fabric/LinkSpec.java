package org.ibtwin.fabric;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is known about a link's physical layer, which a dump does not tell. Immutable; any part may be missing. */
public final class LinkSpec {
    private static final double MOST_METRES = 1e7;
    private static final long MOST_MODULE_DELAY_PS = 1_000_000_000;
    private static final double MOST_MARGIN_DB = 100;
    private static final int MOST_BURST_BITS = 1000;

    private enum Part {
        MEDIUM,
        LENGTH,
        MODULE_DELAY,
        FEC,
        /** A {@link RawBer} or a {@link Margin}, since each follows from the other. */
        QUALITY,
        BURST,
        RETRANSMISSION
    }

    private record RawBer(double share) {}

    private record Margin(double db) {}

    private static final LinkSpec NOTHING = new LinkSpec(new EnumMap<>(Part.class));

    private final Map<Part, Object> given;

    private LinkSpec(Map<Part, Object> given) {
        this.given = given;
    }

    /** Says nothing, so that the usual choices apply and the link makes no errors. */
    public static LinkSpec defaults() {
        return NOTHING;
    }

    public LinkSpec withMedium(Medium medium) {
        return with(Part.MEDIUM, medium);
    }

    public LinkSpec withLengthMetres(double metres) {
        require(metres >= 0 && metres <= MOST_METRES, "a cable's length is 0 to 10,000 km");
        return with(Part.LENGTH, metres);
    }

    /** Sets what the modules at both ends add together. */
    public LinkSpec withModuleDelayPs(long delayPs) {
        require(delayPs >= 0 && delayPs <= MOST_MODULE_DELAY_PS, "the modules' delay is 0 to 1 ms");
        return with(Part.MODULE_DELAY, delayPs);
    }

    public LinkSpec withFec(Fec fec) {
        return with(Part.FEC, fec);
    }

    /** Sets the share of bits that arrive wrong before correction, in each direction. It takes a margin's place. */
    public LinkSpec withRawBer(double share) {
        require(share >= 0 && share <= 0.5, "a bit error rate is 0 to 0.5, such as 1e-12");
        return with(Part.QUALITY, new RawBer(share));
    }

    /**
     * Sets how far the signal's ratio to noise lies above that at which two levels have a bit error rate of 1e-12. The
     * four levels of PAM4 use up 9.54 dB of it. It takes a bit error rate's place.
     */
    public LinkSpec withMarginDb(double db) {
        require(Math.abs(db) <= MOST_MARGIN_DB, "a margin is -100 dB to 100 dB");
        return with(Part.QUALITY, new Margin(db));
    }

    /** Has wrong bits come so many in a row. The bit error rate stays as it is. */
    public LinkSpec withBurstBits(int bits) {
        require(bits >= 1 && bits <= MOST_BURST_BITS, "a burst is 1 to 1000 bits long");
        return with(Part.BURST, bits);
    }

    /** Sets whether the link sends again what arrived damaged, as NVIDIA's LLR and PLR do. */
    public LinkSpec withRetransmission(boolean retransmits) {
        return with(Part.RETRANSMISSION, retransmits);
    }

    /** Returns this, with what it leaves open taken from another. */
    public LinkSpec orElse(LinkSpec fallback) {
        if (isEmpty() || fallback.isEmpty()) {
            return isEmpty() ? fallback : this;
        }
        Map<Part, Object> merged = new EnumMap<>(fallback.given);
        merged.putAll(given);
        return new LinkSpec(merged);
    }

    /** Returns only its medium and its length. */
    public LinkSpec cableOnly() {
        if (isEmpty()) {
            return this;
        }
        Map<Part, Object> kept = new EnumMap<>(given);
        kept.keySet().retainAll(List.of(Part.MEDIUM, Part.LENGTH));
        return new LinkSpec(kept);
    }

    /** Tells whether it says nothing. */
    public boolean isEmpty() {
        return given.isEmpty();
    }

    public Optional<Medium> medium() {
        return get(Part.MEDIUM, Medium.class);
    }

    public Optional<Double> lengthMetres() {
        return get(Part.LENGTH, Double.class);
    }

    public Optional<Long> moduleDelayPs() {
        return get(Part.MODULE_DELAY, Long.class);
    }

    public Optional<Fec> fec() {
        return get(Part.FEC, Fec.class);
    }

    public Optional<Double> rawBer() {
        return get(Part.QUALITY, RawBer.class).map(RawBer::share);
    }

    public Optional<Double> marginDb() {
        return get(Part.QUALITY, Margin.class).map(Margin::db);
    }

    public int burstBits() {
        return get(Part.BURST, Integer.class).orElse(1);
    }

    public boolean retransmits() {
        return get(Part.RETRANSMISSION, Boolean.class).orElse(false);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LinkSpec spec && given.equals(spec.given);
    }

    @Override
    public int hashCode() {
        return given.hashCode();
    }

    @Override
    public String toString() {
        return given.toString();
    }

    private <T> Optional<T> get(Part part, Class<T> type) {
        Object value = given.get(part);
        return type.isInstance(value) ? Optional.of(type.cast(value)) : Optional.empty();
    }

    private LinkSpec with(Part part, Object value) {
        Map<Part, Object> changed = new EnumMap<>(given);
        changed.put(part, value);
        return new LinkSpec(changed);
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new InputException(rule);
        }
    }
}
