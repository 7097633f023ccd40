package org.ibtwin.fabric;

import static org.ibtwin.fabric.LinkSpeed.EDR;
import static org.ibtwin.fabric.LinkSpeed.FDR10;
import static org.ibtwin.fabric.LinkSpeed.HDR;
import static org.ibtwin.fabric.LinkSpeed.NDR;
import static org.ibtwin.fabric.LinkSpeed.QDR;
import static org.ibtwin.fabric.LinkSpeed.SDR;
import static org.ibtwin.fabric.LinkSpeed.XDR;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.ibtwin.fabric.internal.Keywords;

/** What carries a link's signal, cheapest first. {@link #toString()} gives the spelling of options and files. */
public enum Medium {
    /** A trace inside a chassis. */
    BACKPLANE,
    PASSIVE_COPPER,
    ACTIVE_COPPER,
    /** A fibre with its two modules fixed to it. */
    ACTIVE_OPTICAL,
    /** Two transceivers and multimode fibre. */
    MULTIMODE,
    /** Two transceivers and single-mode fibre. */
    SINGLE_MODE;

    /** A signal's time along a metre, which is much the same in copper and in glass. */
    public static final long PS_PER_METRE = 5_000;

    private static final String ESTIMATE = "estimate";
    private static final String GUIDE = "NVIDIA's cabling guides";

    /** IEEE 802.3by's class CA-N, for the same lanes as EDR's. */
    private static final double EDR_COPPER_WITHOUT_FEC_METRES = 3;

    /** How far a medium carries all speeds up to one. */
    private record Reach(LinkSpeed upTo, double metres, String source) {}

    /** Made once, since each cable of a fabric looks here several times. */
    private static final Map<Medium, List<Reach>> REACHES =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(medium -> medium, Medium::reaches));

    private static final List<Medium> SOLD_AS_CABLES =
            List.of(PASSIVE_COPPER, ACTIVE_COPPER, ACTIVE_OPTICAL, MULTIMODE);

    /** Reads a name such as {@code passive-copper}, or a trade's abbreviation such as {@code DAC}. */
    public static Medium parse(String text) {
        return Keywords.find(text, values(), Medium::names)
                .orElseThrow(() ->
                        new InputException("'" + text + "' is no medium; write one of " + Arrays.toString(values())));
    }

    /** Returns the cheapest cable that is sold for this length and speed, or single-mode fibre if none reaches. */
    public static Medium usual(double metres, LinkSpeed speed) {
        for (Medium medium : SOLD_AS_CABLES) {
            if (medium.isCommonAt(speed) && metres <= medium.reachMetres(speed)) {
                return medium;
            }
        }
        return SINGLE_MODE;
    }

    /** Returns the greatest length that works with a fitting FEC, or 0 if no such cable is made for the speed. */
    public double reachMetres(LinkSpeed speed) {
        return reach(speed).metres();
    }

    /** Returns where {@link #reachMetres} comes from, or "estimate". */
    public String reachSource(LinkSpeed speed) {
        return reach(speed).source();
    }

    /** Tells whether a link of this length makes too many errors to work without FEC. */
    public boolean needsFec(double metres, LinkSpeed speed) {
        return speed.isPam4() || (this == PASSIVE_COPPER && speed == EDR && metres > EDR_COPPER_WITHOUT_FEC_METRES);
    }

    /** Returns what the modules at both ends add together: an estimate. Those for PAM4 hold signal processors. */
    public long moduleDelayPs(LinkSpeed speed) {
        return switch (this) {
            case BACKPLANE, PASSIVE_COPPER -> 0;
            case ACTIVE_COPPER -> 1_000;
            case ACTIVE_OPTICAL, MULTIMODE, SINGLE_MODE -> speed.isPam4() ? 20_000 : 4_000;
        };
    }

    public boolean isOptical() {
        return compareTo(ACTIVE_OPTICAL) >= 0;
    }

    @Override
    public String toString() {
        return names().getFirst();
    }

    private List<String> names() {
        return switch (this) {
            case BACKPLANE -> List.of("backplane");
            case PASSIVE_COPPER ->
                List.of(
                        "passive-copper",
                        "dac",
                        "copper",
                        "passive",
                        "passive copper cable",
                        "copper cable unequalized");
            case ACTIVE_COPPER -> List.of("active-copper", "acc", "lacc", "active copper cable");
            case ACTIVE_OPTICAL -> List.of("active-optical", "aoc", "active optical cable");
            case MULTIMODE -> List.of("multimode", "mm", "mmf", "sr4");
            case SINGLE_MODE -> List.of("single-mode", "sm", "smf", "psm4", "dr4", "fr4", "lr4");
        };
    }

    /** Active copper came with PAM4, and from NDR on transceivers take the place of active optical cables. */
    private boolean isCommonAt(LinkSpeed speed) {
        return switch (this) {
            case ACTIVE_COPPER -> speed.isPam4();
            case ACTIVE_OPTICAL -> speed.compareTo(NDR) < 0;
            default -> true;
        };
    }

    private Reach reach(LinkSpeed speed) {
        for (Reach reach : Objects.requireNonNull(REACHES.get(this))) {
            if (speed.compareTo(reach.upTo()) <= 0) {
                return reach;
            }
        }
        throw new IllegalStateException(this + " has no reach at " + speed);
    }

    private List<Reach> reaches() {
        return switch (this) {
            case BACKPLANE -> List.of(new Reach(XDR, 1, ESTIMATE));
            case PASSIVE_COPPER ->
                List.of(
                        new Reach(SDR, 15, ESTIMATE),
                        new Reach(QDR, 7, ESTIMATE),
                        new Reach(EDR, 5, ESTIMATE),
                        new Reach(HDR, 2, ESTIMATE),
                        new Reach(NDR, 2, GUIDE + "; splitters reach 3 m"),
                        new Reach(XDR, 1, ESTIMATE));
            case ACTIVE_COPPER ->
                List.of(
                        new Reach(FDR10, 15, ESTIMATE),
                        new Reach(EDR, 7, ESTIMATE),
                        new Reach(HDR, 4, ESTIMATE),
                        new Reach(NDR, 5, GUIDE),
                        new Reach(XDR, 2, ESTIMATE));
            case ACTIVE_OPTICAL ->
                List.of(new Reach(HDR, 100, GUIDE), new Reach(NDR, 50, ESTIMATE), new Reach(XDR, 0, ESTIMATE));
            case MULTIMODE ->
                List.of(new Reach(HDR, 100, GUIDE), new Reach(NDR, 50, GUIDE), new Reach(XDR, 0, ESTIMATE));
            case SINGLE_MODE ->
                List.of(new Reach(EDR, 10_000, GUIDE), new Reach(HDR, 2_000, ESTIMATE), new Reach(XDR, 2_000, GUIDE));
        };
    }
}
