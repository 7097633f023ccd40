package org.ibtwin.fabric.internal.observed;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.ibtwin.fabric.Pcie;
import org.jspecify.annotations.Nullable;

/**
 * What was seen of a switch or an adapter as a whole. Unknown text is "".
 *
 * @param model its chip, such as {@code MT4129}
 * @param board its PSID; only nodes of one model and board are meant to run the same firmware
 * @param firmware such as {@code 28.39.1002}
 * @param pcie the PCIe link as it trained
 * @param capablePcie the best that the adapter can do
 * @param counters the sums over its ports, where the source gives those and not each port's
 */
public record NodeReading(
        NodeRef node,
        String model,
        String board,
        String firmware,
        OptionalDouble celsius,
        OptionalLong uptimeSeconds,
        Optional<Pcie> pcie,
        Optional<Pcie> capablePcie,
        Counters counters) {

    public static Builder of(NodeRef node) {
        return new Builder(node);
    }

    public Builder toBuilder() {
        return of(node).fillFrom(this);
    }

    /** Starts with everything unknown. */
    public static final class Builder {
        private NodeRef node;
        private String model = "";
        private String board = "";
        private String firmware = "";
        private OptionalDouble celsius = OptionalDouble.empty();
        private OptionalLong uptimeSeconds = OptionalLong.empty();
        private @Nullable Pcie pcie;
        private @Nullable Pcie capablePcie;
        private Counters counters = Counters.NONE;

        private Builder(NodeRef node) {
            this.node = node;
        }

        public Builder node(NodeRef node) {
            this.node = node;
            return this;
        }

        public Builder model(String model) {
            this.model = model;
            return this;
        }

        public Builder board(String board) {
            this.board = board;
            return this;
        }

        public Builder firmware(String firmware) {
            this.firmware = firmware;
            return this;
        }

        public Builder celsius(double celsius) {
            this.celsius = OptionalDouble.of(celsius);
            return this;
        }

        public Builder uptimeSeconds(long uptimeSeconds) {
            this.uptimeSeconds = OptionalLong.of(uptimeSeconds);
            return this;
        }

        public Builder pcie(Pcie pcie) {
            this.pcie = pcie;
            return this;
        }

        public Builder capablePcie(Pcie capablePcie) {
            this.capablePcie = capablePcie;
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

        /** Takes what is still unknown from another reading of the same node and moment. */
        public Builder fillFrom(NodeReading other) {
            model = model.isEmpty() ? other.model : model;
            board = board.isEmpty() ? other.board : board;
            firmware = firmware.isEmpty() ? other.firmware : firmware;
            celsius = celsius.isPresent() ? celsius : other.celsius;
            uptimeSeconds = uptimeSeconds.isPresent() ? uptimeSeconds : other.uptimeSeconds;
            pcie = pcie != null ? pcie : other.pcie.orElse(null);
            capablePcie = capablePcie != null ? capablePcie : other.capablePcie.orElse(null);
            counters = counters.orElse(other.counters);
            return this;
        }

        public NodeReading build() {
            return new NodeReading(
                    node,
                    model,
                    board,
                    firmware,
                    celsius,
                    uptimeSeconds,
                    Optional.ofNullable(pcie),
                    Optional.ofNullable(capablePcie),
                    counters);
        }
    }
}
