package org.ibtwin.fabric.internal.observed;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibtwin.fabric.LinkRate;
import org.jspecify.annotations.Nullable;

/**
 * What was seen of one port.
 *
 * @param isSilent whether it was asked for its counters and did not answer
 * @param isEthernet whether it is in Ethernet mode, and so no part of the fabric
 * @param rate that of its link, while that is up
 * @param enabledRate the best that the port is set to offer
 * @param increase by how much its counters rose while the tool ran, where the tool read them twice
 * @param pkeys its P_Key table without the empty entries; the top bit says full membership
 */
public record PortReading(
        PortRef port,
        boolean isSilent,
        boolean isEthernet,
        Optional<PortStatus> status,
        Optional<LinkRate> rate,
        Optional<LinkRate> enabledRate,
        Optional<PortRef> peer,
        Counters counters,
        Counters increase,
        Signal signal,
        Optional<Cable> cable,
        List<Integer> pkeys) {

    public static Builder of(PortRef port) {
        return new Builder(port);
    }

    public Builder toBuilder() {
        return of(port).fillFrom(this);
    }

    /** Starts with everything unknown. */
    public static final class Builder {
        private static final int PARTITION_BITS = 0x7FFF;

        private PortRef port;
        private boolean isSilent;
        private boolean isEthernet;
        private @Nullable PortStatus status;
        private @Nullable LinkRate rate;
        private @Nullable LinkRate enabledRate;
        private @Nullable PortRef peer;
        private Counters counters = Counters.NONE;
        private Counters increase = Counters.NONE;
        private Signal signal = Signal.UNKNOWN;
        private @Nullable Cable cable;
        private List<Integer> pkeys = List.of();

        private Builder(PortRef port) {
            this.port = port;
        }

        public Builder port(PortRef port) {
            this.port = port;
            return this;
        }

        public Builder silent() {
            this.isSilent = true;
            return this;
        }

        public Builder ethernet() {
            this.isEthernet = true;
            return this;
        }

        public Builder status(PortStatus status) {
            this.status = status;
            return this;
        }

        public Builder rate(LinkRate rate) {
            this.rate = rate;
            return this;
        }

        public Builder enabledRate(LinkRate enabledRate) {
            this.enabledRate = enabledRate;
            return this;
        }

        public Builder peer(PortRef peer) {
            this.peer = peer;
            return this;
        }

        public Builder counters(Counters counters) {
            this.counters = counters;
            return this;
        }

        /** Adds to the counters that are known. */
        public Builder addCounters(Counters more) {
            return counters(more.orElse(counters));
        }

        public Builder increase(Counters increase) {
            this.increase = increase;
            return this;
        }

        /** Adds to what is known of the signal. */
        public Builder signal(Signal signal) {
            this.signal = signal.orElse(this.signal);
            return this;
        }

        public Builder cable(Cable cable) {
            this.cable = cable;
            return this;
        }

        public Builder pkeys(List<Integer> pkeys) {
            this.pkeys = List.copyOf(pkeys);
            return this;
        }

        /** Leaves out an empty entry. */
        public Builder addPKey(int pkey) {
            boolean isEmpty = (pkey & PARTITION_BITS) == 0;
            return isEmpty || pkeys.contains(pkey)
                    ? this
                    : pkeys(Stream.concat(pkeys.stream(), Stream.of(pkey)).toList());
        }

        /** Takes what is still unknown from another reading of the same port and moment. */
        public Builder fillFrom(PortReading other) {
            isSilent |= other.isSilent;
            isEthernet |= other.isEthernet;
            status = status != null ? status : other.status.orElse(null);
            rate = rate != null ? rate : other.rate.orElse(null);
            enabledRate = enabledRate != null ? enabledRate : other.enabledRate.orElse(null);
            peer = peer != null ? peer : other.peer.orElse(null);
            counters = counters.orElse(other.counters);
            increase = increase.orElse(other.increase);
            signal = signal.orElse(other.signal);
            cable = cable != null ? cable : other.cable.orElse(null);
            pkeys = pkeys.isEmpty() ? other.pkeys : pkeys;
            return this;
        }

        public PortReading build() {
            // A port that is down shows a default rate, which is no measurement.
            boolean hasRate = !isEthernet && (status == null || status.isLinkUp());
            return new PortReading(
                    port,
                    isSilent && counters.isEmpty(),
                    isEthernet,
                    Optional.ofNullable(status),
                    Optional.ofNullable(hasRate ? rate : null),
                    Optional.ofNullable(enabledRate),
                    Optional.ofNullable(peer),
                    counters,
                    increase,
                    signal,
                    Optional.ofNullable(cable),
                    pkeys);
        }
    }
}
