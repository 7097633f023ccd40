package org.ibtwin.sim.internal.phy;

import java.util.Optional;
import java.util.OptionalLong;
import org.ibtwin.fabric.Fec;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.fabric.Medium;

/**
 * A link's physical layer, with the usual choice for all that its description leaves open.
 *
 * @param givenPhyPs what the user set for coding and FEC together
 */
public record LinkPhy(LinkSpec spec, LinkRate rate, Medium medium, double metres, Fec fec, OptionalLong givenPhyPs) {
    /** A dump gives no lengths. */
    private static final double USUAL_METRES = 10;

    /** Serialisers, line coding and lane alignment at both ends. An estimate. */
    private static final long CODING_PS = 16_000;

    /** The receiver's time to ask for a replay, and the sender's to begin it. An estimate. */
    private static final long REPLAY_TURNAROUND_PS = 50_000;

    /** What a sound link has to spare, once something acts on it. Estimates. */
    private static final double NRZ_MARGIN_DB = 3;

    private static final double PAM4_MARGIN_DB = 8;
    private static final double HOUR_PS = 3600e12;

    public static LinkPhy of(LinkSpec spec, LinkRate rate, OptionalLong givenPhyPs) {
        double metres = spec.lengthMetres().orElse(usualMetres(spec, rate));
        Medium medium = spec.medium().orElse(Medium.usual(metres, rate.speed()));
        Fec fec = spec.fec().orElse(Fec.usual(medium, metres, rate.speed()));
        return new LinkPhy(spec, rate, medium, metres, fec, givenPhyPs);
    }

    /** Returns the same cable at another rate. It keeps its FEC if the new speed has that. */
    public LinkPhy at(LinkRate other) {
        boolean keepsFec = other.speed() == rate.speed() || fec.isOfferedAt(other.speed());
        Fec code = keepsFec ? fec : Fec.usual(medium, metres, other.speed());
        return new LinkPhy(spec, other, medium, metres, code, givenPhyPs);
    }

    /** Returns the time that a bit takes from the chip at one end to that at the other. */
    public long flightPs() {
        return cablePs() + modulePs() + codingPs() + fecPs();
    }

    public long cablePs() {
        return Math.round(metres * Medium.PS_PER_METRE);
    }

    public long modulePs() {
        boolean isInGivenPhy = givenPhyPs.isPresent() && spec.medium().isEmpty();
        return spec.moduleDelayPs().orElse(isInGivenPhy ? 0 : medium.moduleDelayPs(rate.speed()));
    }

    public long codingPs() {
        return givenPhyPs.orElse(CODING_PS);
    }

    public long fecPs() {
        return givenPhyPs.isPresent() ? 0 : fec.latencyPs(rate);
    }

    /** Returns how long a link that retransmits stands still for each error. */
    public long replayPs() {
        return 2 * flightPs() + REPLAY_TURNAROUND_PS;
    }

    /** Returns the raw bit error rate before any fault, which is 0 unless the description gives it or a margin. */
    public double rawBer() {
        return spec.marginDb()
                .map(db -> Eye.rawBer(db, rate.speed()))
                .or(spec::rawBer)
                .orElse(0.0);
    }

    boolean isImperfect() {
        return spec.marginDb().isPresent() || spec.rawBer().orElse(0.0) > 0;
    }

    /** Returns the margin before any fault. */
    double marginDb() {
        return spec.marginDb()
                .or(() -> spec.rawBer().map(ber -> Eye.marginDb(ber, rate.speed())))
                .orElse(rate.speed().isPam4() ? PAM4_MARGIN_DB : NRZ_MARGIN_DB);
    }

    /** Tells whether its error rate can be expected to take the link down within an hour. */
    boolean goesDown() {
        return rawBer() > 0 && ErrorRates.of(channel(rawBer())).failuresPerPs() * HOUR_PS > 1;
    }

    ErrorRates.Channel channel(double rawBer) {
        return new ErrorRates.Channel(rate, fec, spec.burstBits(), rawBer);
    }

    /** A guess must not make a link impossible. */
    private static double usualMetres(LinkSpec spec, LinkRate rate) {
        Optional<Medium> medium = spec.medium();
        double reach = medium.isPresent() ? medium.get().reachMetres(rate.speed()) : 0;
        return reach > 0 && reach < USUAL_METRES ? reach : USUAL_METRES;
    }
}
