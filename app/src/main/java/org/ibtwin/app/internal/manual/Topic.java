package org.ibtwin.app.internal.manual;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;

/** The headings of a long list of options, in their order. Many commands share these options. */
enum Topic {
    TRAFFIC("Traffic", "workloads?|sizes?|hosts|placement|algorithm|chunk-size|load|duration|distance|seed"),
    TRAINING("Training", "model-size|compute-time|.*-parallel|micro-batches|tokens|layers|hidden-size|experts-.*"),
    STORAGE("Storage", "servers|requests|outstanding|reads|service-time"),
    FAULTS("Faults", "fault|failover|managers|routing-time|expect"),
    ROUTES("Routes", "tables|routing|roots|vls|lmc"),
    SIMULATION("Simulation", "engine|threads|interconnect|measured"),
    CABLES("Cables", "cable.*|medium|module-delay|fec|ber|margin|error-burst|link-retransmission|phy-latency"),
    TRANSPORT("Switches and transport", "switch-.*|buffer|mtu|ack-.*|retry-count"),
    HOSTS("Hosts", "adapter.*|profile|pcie|inline-size|message-rate|jitter|staging-rate|coalesce-.*|mpi.*|host-.*"),
    LANES("Lanes", "opensm-conf|sl2vl|vlarb-.*|high-limit"),
    ADAPTIVE("Adaptive routing", "adaptive.*|out-of-order"),
    CONGESTION("Congestion control", "cc-.*|congestion-control"),
    OUTPUT("Output", ".*");

    final String heading;
    private final Pattern names;

    Topic(String heading, String names) {
        this.heading = heading;
        this.names = Pattern.compile("--(" + names + ")");
    }

    static Topic of(OptionSpec option) {
        return Stream.of(values())
                .filter(topic -> topic.names.matcher(option.longestName()).matches())
                .findFirst()
                .orElseThrow();
    }
}
