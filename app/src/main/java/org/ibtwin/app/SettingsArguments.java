package org.ibtwin.app;

import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.sim.CableLengths;
import org.ibtwin.sim.SimulationSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that describe what a dump does not: cables, devices and the transport. */
final class SettingsArguments {
    private static final int HELP_ORDER = 200;

    @Option(
            names = "--cable-length",
            paramLabel = "LENGTH",
            order = HELP_ORDER,
            description = "The length of every cable, such as 3m, or a range to draw from, such as 2m..50m.")
    @Nullable
    String cableLength;

    @Option(
            names = "--mtu",
            paramLabel = "BYTES",
            order = HELP_ORDER + 1,
            converter = Converters.Bytes.class,
            description = "The most payload in a packet: 256, 512, 1024, 2048 or 4096.")
    @Nullable
    Long mtuBytes;

    @Option(
            names = "--ack-every",
            paramLabel = "N",
            order = HELP_ORDER + 2,
            description = "Acknowledge every N-th packet, as well as the last of each message.")
    @Nullable
    Integer ackEvery;

    @Option(
            names = "--buffer",
            paramLabel = "BYTES",
            order = HELP_ORDER + 3,
            converter = Converters.Bytes.class,
            description = "The input buffer of a port, for each virtual lane.")
    @Nullable
    Long bufferBytes;

    @Option(
            names = "--switch-latency",
            paramLabel = "TIME",
            order = HELP_ORDER + 4,
            converter = Converters.Picoseconds.class,
            description = "From port to port of an idle switch.")
    @Nullable
    Long switchLatencyPs;

    @Option(
            names = "--phy-latency",
            paramLabel = "TIME",
            order = HELP_ORDER + 5,
            converter = Converters.Picoseconds.class,
            description = "What coding and error correction add to each link.")
    @Nullable
    Long phyLatencyPs;

    @Option(
            names = "--adapter-latency",
            paramLabel = "TIME",
            order = HELP_ORDER + 6,
            converter = Converters.Picoseconds.class,
            description = "Until an adapter acts on what has come in.")
    @Nullable
    Long adapterLatencyPs;

    @Option(
            names = "--host-latency",
            paramLabel = "TIME",
            order = HELP_ORDER + 7,
            converter = Converters.Picoseconds.class,
            description = "Between a program and its adapter, at each end of a message.")
    @Nullable
    Long hostLatencyPs;

    @Option(
            names = "--threads",
            paramLabel = "N",
            order = HELP_ORDER + 10,
            description = "How many cores to use. The result is the same for any number.")
    @Nullable
    Integer threads;

    @Option(
            names = "--ack-timeout",
            paramLabel = "TIME",
            order = HELP_ORDER + 8,
            converter = Converters.Picoseconds.class,
            description = "How long a sender waits for an ACK before it sends again.")
    @Nullable
    Long ackTimeoutPs;

    @Option(
            names = "--retry-count",
            paramLabel = "N",
            order = HELP_ORDER + 9,
            description = "How often in a row a sender tries again, 0 to 7.")
    @Nullable
    Integer retryCount;

    SimulationSettings settings(long seed) {
        SimulationSettings settings = SimulationSettings.defaults();
        settings = cableLength == null ? settings : settings.withCableLengths(cableLengths(cableLength, seed));
        settings = mtuBytes == null ? settings : settings.withMtuBytes(Math.clamp(mtuBytes, 0, Integer.MAX_VALUE));
        settings = ackEvery == null ? settings : settings.withAckEvery(ackEvery);
        settings = bufferBytes == null ? settings : settings.withBufferBytes(bufferBytes);
        settings = switchLatencyPs == null ? settings : settings.withSwitchLatencyPs(switchLatencyPs);
        settings = phyLatencyPs == null ? settings : settings.withPhyLatencyPs(phyLatencyPs);
        settings = adapterLatencyPs == null ? settings : settings.withAdapterLatencyPs(adapterLatencyPs);
        settings = hostLatencyPs == null ? settings : settings.withHostLatencyPs(hostLatencyPs);
        settings = ackTimeoutPs == null ? settings : settings.withAckTimeoutPs(ackTimeoutPs);
        settings = retryCount == null ? settings : settings.withRetryCount(retryCount);
        return threads == null ? settings : settings.withThreads(threads);
    }

    private static CableLengths cableLengths(String text, long seed) {
        String[] ends = text.split("\\.\\.", 2);
        return new CableLengths(Quantities.parseMetres(ends[0]), Quantities.parseMetres(ends[ends.length - 1]), seed);
    }
}
