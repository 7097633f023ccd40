package org.ibtwin.twin.internal.scenario;

import static org.ibtwin.twin.internal.scenario.CongestionSettings.ofAdaptive;
import static org.ibtwin.twin.internal.scenario.CongestionSettings.ofControl;
import static org.ibtwin.twin.internal.scenario.CongestionSettings.ofQos;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.ibtwin.fabric.HostFigure;
import org.ibtwin.fabric.internal.LinkProperty;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.internal.interconnect.Interconnect;
import org.ibtwin.twin.internal.sm.CongestionConf;
import org.ibtwin.twin.internal.sm.QosConf;
import org.ibtwin.twin.internal.sm.TrafficConf;

/**
 * One figure of a run, by the name that is both a command-line option and a key under {@code settings:} in a scenario.
 *
 * @param label what its value is called in the help, such as {@code TIME}
 */
public record Setting(
        String name, String label, String help, BiFunction<SimulationSettings, Value, SimulationSettings> change) {

    /** Whoever applies this one must also have it {@linkplain Interconnect#equip equip} the fabric. */
    public static final String INTERCONNECT = "interconnect";

    /** The values of one that {@linkplain #isSwitch is a switch}. */
    public static final List<String> SWITCH_WORDS = List.of("on", "off", "yes", "no", "true", "false");

    private static final String OPENSM_CONF = "opensm-conf";

    static final String OF_ADAPTIVE = "adaptive.*|out-of-order";
    static final String OF_CONTROL = "cc-.*|congestion-control";

    private static final Pattern OF_JOBS = Pattern.compile(
            "engine|mpi|host-link|opensm-conf|sl2vl|vlarb-.*|high-limit|threads|" + OF_ADAPTIVE + "|" + OF_CONTROL);

    /** In the order in which they are shown and applied, so one that sets many figures comes before those. */
    public static final List<Setting> ALL = List.of(
            new Setting(
                    INTERCONNECT,
                    "NAME",
                    "What the fabric is made of, in place of what its file says: a generation such as NDR, or a coarse"
                            + " profile such as 10GbE, RoCE-100, Myrinet-2000, RapidIO, PCI or VME.",
                    (settings, value) -> Interconnect.named(value.text()).applyTo(settings)),
            new Setting(
                    "engine",
                    "packet|flow",
                    "How traffic moves. The flow engine is far faster on large messages, and shows no congestion.",
                    (settings, value) -> settings.withEngine(value.engine())),
            new Setting(
                    "cable-length",
                    "LENGTH",
                    "The length of every cable, such as 3m, or a range to draw from, such as 2m..50m.",
                    (settings, value) -> settings.withCableLengths(value.cableLengths())),
            new Setting(
                    "medium",
                    "KIND",
                    "Of every cable: backplane, passive-copper, active-copper, active-optical, multimode"
                            + " or single-mode.",
                    CableSettings.ofAllLinks(LinkProperty.MEDIUM)),
            new Setting(
                    "module-delay",
                    "TIME",
                    "What the modules at both ends add to every cable.",
                    CableSettings.ofAllLinks(LinkProperty.MODULE_DELAY)),
            new Setting(
                    "fec",
                    "CODE",
                    "Of every link: none, fire-code, rs-271, rs-272, rs-528 or rs-544.",
                    CableSettings.ofAllLinks(LinkProperty.FEC)),
            new Setting(
                    "ber",
                    "RATE",
                    "The raw bit error rate of every link, such as 1e-12.",
                    CableSettings.ofAllLinks(LinkProperty.BER)),
            new Setting(
                    "margin",
                    "DB",
                    "The signal margin of every link, such as 3dB, in place of --ber.",
                    CableSettings.ofAllLinks(LinkProperty.MARGIN)),
            new Setting(
                    "error-burst",
                    "BITS",
                    "How many wrong bits come in a row.",
                    CableSettings.ofAllLinks(LinkProperty.BURST)),
            new Setting(
                    "link-retransmission",
                    "on|off",
                    "Whether links send again what arrived damaged.",
                    CableSettings.ofAllLinks(LinkProperty.RETRANSMISSION)),
            new Setting(
                    "cables",
                    "FILE",
                    "A cable list in CSV, with columns such as length, medium and fec.",
                    CableSettings::fromFile),
            new Setting(
                    "cable",
                    "'PORT NAME=VALUE...'",
                    "Describes single cables, as in 'leaf0:19 length=30m fec=rs-528; node7 ber=1e-9'.",
                    CableSettings::ofSomeLinks),
            new Setting(
                    "mtu",
                    "BYTES",
                    "The most payload in a packet: 256, 512, 1024, 2048 or 4096.",
                    (settings, value) -> settings.withMtuBytes(Math.clamp(value.bytes(), 0, Integer.MAX_VALUE))),
            new Setting(
                    "ack-every",
                    "N",
                    "Acknowledge every N-th packet, as well as the last of each message.",
                    (settings, value) -> settings.withAckEvery(value.count())),
            new Setting(
                    "buffer",
                    "BYTES",
                    "The input buffer of a port, for each virtual lane.",
                    (settings, value) -> settings.withBufferBytes(value.bytes())),
            new Setting(
                    "switch-chip",
                    "NAME",
                    "Of every switch, such as Quantum-2. By default, by device id or link rate.",
                    HostSettings::switchChip),
            new Setting(
                    "switch-latency",
                    "TIME",
                    "From port to port of an idle switch.",
                    (settings, value) -> settings.withSwitchLatencyPs(value.picoseconds())),
            new Setting(
                    "phy-latency",
                    "TIME",
                    "What coding and error correction add to each link, whatever its FEC.",
                    (settings, value) -> settings.withPhyLatencyPs(value.picoseconds())),
            new Setting(
                    "adapter-latency",
                    "TIME",
                    "Until an adapter acts on what has come in.",
                    (settings, value) -> settings.withAdapterLatencyPs(value.picoseconds())),
            new Setting(
                    "adapter",
                    "NAME",
                    "Of every host, such as ConnectX-6. By default, by device id or link rate.",
                    HostSettings::adapter),
            new Setting(
                    "profile",
                    "FILE",
                    "The figures of every host, as 'ibtwin calibrate' writes them.",
                    HostSettings::profile),
            new Setting("pcie", "GENxLANES", "The slot of every adapter, such as 3.0x16.", HostSettings::pcie),
            new Setting(
                    "inline-size",
                    "BYTES",
                    "The largest message that is sent inline.",
                    HostSettings.figure(HostFigure.INLINE_SIZE)),
            new Setting(
                    "message-rate",
                    "RATE",
                    "The most messages that a port takes, such as 5M/s.",
                    HostSettings.figure(HostFigure.MESSAGE_RATE)),
            new Setting(
                    "jitter",
                    "TIME",
                    "The mean of a random delay on each posted message.",
                    HostSettings.figure(HostFigure.JITTER)),
            new Setting(
                    "staging-rate",
                    "RATE",
                    "Copy GPU data through host memory at this rate, such as 200Gb/s or 25GB/s. The default is GPUDirect.",
                    HostSettings.figure(HostFigure.STAGING_RATE)),
            new Setting(
                    "coalesce-count",
                    "N",
                    "Raise an interrupt for every N completions. By default, programs poll.",
                    HostSettings.figure(HostFigure.COALESCE_COUNT)),
            new Setting(
                    "coalesce-time",
                    "TIME",
                    "The longest that a completion waits for an interrupt. The default is 16us.",
                    HostSettings::coalesceTime),
            new Setting(
                    "mpi-eager-size",
                    "BYTES",
                    "The largest message that needs no rendezvous, under --mpi and in the OSU tests.",
                    HostSettings.figure(HostFigure.MPI_EAGER_SIZE)),
            new Setting(
                    "mpi",
                    "on|off",
                    "Ranks send by MPI's eager and rendezvous protocols. By default they post RDMA WRITEs.",
                    (settings, value) -> settings.withMpi(value.isOn())),
            new Setting(
                    "host-latency",
                    "TIME",
                    "Between a program and its adapter, at each end of a message. Nothing else is then assumed of a host.",
                    (settings, value) -> settings.withHostLatencyPs(value.picoseconds())),
            new Setting(
                    "host-link",
                    "RATE,TIME",
                    "NVLink or the like between the ranks of a host: each rank's rate in one direction, and the latency,"
                            + " as in 450GB/s,1us. Without it they talk through the fabric.",
                    (settings, value) -> settings.withHostLink(value.hostLink())),
            new Setting(
                    "ack-timeout",
                    "TIME|N",
                    "How long a sender waits for an ACK before it sends again."
                            + " A bare N, as in verbs, is 4.096us x 2^N: 14 is 67ms.",
                    (settings, value) -> settings.withAckTimeoutPs(value.timeoutPs())),
            new Setting(
                    "retry-count",
                    "N",
                    "How often in a row a sender tries again, 0 to 7.",
                    (settings, value) -> settings.withRetryCount(value.count())),
            new Setting(
                    OPENSM_CONF,
                    "FILE",
                    "An opensm.conf, for its QoS tables and its congestion control.",
                    (settings, value) -> TrafficConf.apply(value.folder().resolve(value.text()), settings)),
            new Setting(
                    "sl2vl",
                    "LIST",
                    "The lane of each service level, from level 0 on, as in 0,1,1,2. The rest take lane 0.",
                    ofQos((tables, value) -> tables.withLanes(QosConf.lanes(value.inOpenSmSyntax())))),
            new Setting(
                    "vlarb-high",
                    "LIST",
                    "The lanes that are served first, each as LANE:WEIGHT, as in 2:255.",
                    ofQos((tables, value) -> tables.withHigh(QosConf.shares(value.inOpenSmSyntax())))),
            new Setting(
                    "vlarb-low",
                    "LIST",
                    "The lanes that share the rest, with weights of up to 255, as in 0:64,1:192.",
                    ofQos((tables, value) -> tables.withLow(QosConf.shares(value.inOpenSmSyntax())))),
            new Setting(
                    "high-limit",
                    "N",
                    "How many times 4KiB the high lanes send before a low one sends a packet. 255 is no limit.",
                    ofQos((tables, value) -> tables.withHighLimit(value.count()))),
            new Setting(
                    "adaptive-levels",
                    "LIST",
                    "The service levels that are routed adaptively, as in 0,2-3. The default is all.",
                    ofAdaptive((rules, value) -> rules.withServiceLevels(value.serviceLevels()))),
            new Setting(
                    "adaptive-threshold",
                    "BYTES",
                    "How much less load another port must have before traffic moves to it.",
                    ofAdaptive((rules, value) -> rules.withThresholdBytes(value.bytes()))),
            new Setting(
                    "adaptive-ageing",
                    "TIME",
                    "Route by flowlet: a flow may change its port only after this long a pause.",
                    ofAdaptive((rules, value) -> rules.withAgeingPs(value.picoseconds()))),
            new Setting(
                    "out-of-order",
                    "on|off",
                    "Whether adapters store what adaptive routing delivers early, or answer with a NAK.",
                    ofAdaptive((rules, value) -> rules.withOutOfOrderPlacement(value.isOn()))),
            new Setting(
                    "adaptive",
                    "on|off",
                    "Adaptive routing, which each of the last four also turns on.",
                    CongestionSettings::switchAdaptive),
            new Setting(
                    "cc-levels",
                    "LIST",
                    "The service levels under congestion control. The default is all.",
                    ofControl((control, value) -> control.withServiceLevels(value.serviceLevels()))),
            new Setting(
                    "cc-threshold",
                    "N",
                    "A port marks packets once its queue holds (16 - N) / 16 of a buffer.",
                    ofControl((control, value) -> control.withThreshold(value.count()))),
            new Setting(
                    "cc-marking-rate",
                    "N",
                    "How many packets pass unmarked for each marked one, on average.",
                    ofControl((control, value) -> control.withMarkingRate(value.count()))),
            new Setting(
                    "cc-increase",
                    "N",
                    "How many entries a sender moves up the table of delays for each mark.",
                    ofControl((control, value) -> control.withIncrease(value.count()))),
            new Setting(
                    "cc-timer",
                    "TIME",
                    "The time in which a sender moves down one entry.",
                    ofControl((control, value) -> control.withTimerPs(value.picoseconds()))),
            new Setting(
                    "cc-table",
                    "LIST",
                    "The delays, each as SHIFT:MULTIPLIER for a pause of MULTIPLIER / 2^SHIFT packet times.",
                    ofControl((control, value) -> control.withDelays(CongestionConf.delays(value.inOpenSmSyntax())))),
            new Setting(
                    "congestion-control",
                    "on|off",
                    "Congestion control, which each of the last six also turns on.",
                    CongestionSettings::switchControl),
            new Setting(
                    "threads",
                    "N",
                    "How many cores to use. The result is the same for any number.",
                    (settings, value) -> settings.withThreads(value.count())));

    /** Returns all that change only the settings, and not the fabric too. */
    public static List<Setting> afterInterconnect() {
        return ALL.subList(1, ALL.size());
    }

    /** Tells of two that set one figure, of which the later would undo the other in silence. */
    public static Optional<String> clashAmong(Predicate<String> isGiven) {
        return isGiven.test("ber") && isGiven.test("margin")
                ? Optional.of("ber and margin each follow from the other; give only one of them")
                : Optional.empty();
    }

    /**
     * Tells whether a file's setting must not be applied if another is given over the file. A second {@code opensm.conf}
     * would not undo all of the first, and a switch that is off would drop the file's figures for what is now turned on.
     */
    public static boolean givesWay(String ofFile, String given) {
        return switch (ofFile) {
            case OPENSM_CONF -> given.equals(OPENSM_CONF);
            case "adaptive" -> given.matches(OF_ADAPTIVE);
            case "congestion-control" -> given.matches(OF_CONTROL);
            default -> false;
        };
    }

    /** Returns those that bear on one connection through an idle fabric. */
    public static List<Setting> ofIdlePath() {
        return afterInterconnect().stream()
                .filter(setting -> !OF_JOBS.matcher(setting.name()).matches())
                .toList();
    }

    /** Tells whether its name alone, on a command line, turns it on. */
    public boolean isSwitch() {
        return label.equals("on|off");
    }

    public SimulationSettings apply(SimulationSettings settings, Value value) {
        SimulationSettings changed = change.apply(settings, value);
        return CoarseLimits.takes(settings, name) ? changed : CoarseLimits.ignoring(settings, name);
    }
}
