package org.ibtwin.twin.internal.sm;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.ibtwin.bridge.internal.umad.LocalPort;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Notice;
import org.ibtwin.formats.PartitionsFile;
import org.ibtwin.formats.PartitionsReader;
import org.ibtwin.formats.internal.OpenSmConf;
import org.ibtwin.formats.internal.OpenSmValue;
import org.ibtwin.formats.internal.TextInput;
import org.ibtwin.manager.internal.Lifetimes;
import org.ibtwin.manager.internal.MKey;
import org.ibtwin.manager.internal.ManagerOptions;
import org.ibtwin.manager.internal.sa.SubnetAdministrator;
import org.ibtwin.routing.RoutingEngine;

/** Gathers how a manager on a real port is to behave. Later settings replace earlier ones. */
public final class SmSettings {
    /** SMPs have no flow control, so real switches drop those that come too fast. This is OpenSM's default. */
    private static final int HARDWARE_WINDOW = 4;

    private static final int DAY_SECONDS = 86_400;
    private static final int DAY_MILLIS = 1000 * DAY_SECONDS;

    private final List<Notice> notices = new ArrayList<>();
    private ManagerOptions options = ManagerOptions.defaults();
    private Optional<Integer> window = Optional.empty();
    private long administratorKey = SubnetAdministrator.DEFAULT_KEY;
    private long portGuid;

    /** The files and the engine that the user has named, so that the configuration's are not even read. */
    public record Overrides(Optional<Path> partitions, Optional<RoutingEngine> engine, Optional<Path> roots) {}

    /** Takes what it supports from an {@code opensm.conf}, and lists the rest in a notice. */
    public SmSettings(Optional<Path> configuration, Overrides overrides) {
        OpenSmConf conf = configuration.map(OpenSmConf::read).orElseGet(OpenSmConf::empty);
        readElection(conf);
        readAddresses(conf);
        readTiming(conf);
        readLinks(conf);
        readRouting(conf, overrides);
        Optional<OpenSmValue> partitions = conf.take("partition_config_file");
        overrides.partitions().or(() -> partitions.flatMap(this::existing)).ifPresent(this::readPartitions);
        notices.addAll(conf.notices());
    }

    public void change(UnaryOperator<ManagerOptions> change) {
        options = change.apply(options);
    }

    public ManagerOptions options() {
        return options;
    }

    /** Returns the port that the configuration names, or 0. */
    public long portGuid() {
        return portGuid;
    }

    public List<Notice> notices() {
        return List.copyOf(notices);
    }

    long administratorKey() {
        return administratorKey;
    }

    ManagerOptions optionsFor(LocalPort port) {
        return options.withWindow(window.orElse(port.isSimulated() ? ManagerOptions.MAX_WINDOW : HARDWARE_WINDOW));
    }

    private void readElection(OpenSmConf conf) {
        set(number(conf, "sm_priority", 0, 15), ManagerOptions::withPriority);
        set(bits64(conf, "sm_key"), ManagerOptions::withSmKey);
        set(millis(conf, "sminfo_polling_timeout"), ManagerOptions::withPollInterval);
        set(number(conf, "polling_retry_number", 1, 1000), ManagerOptions::withPollRetries);
    }

    private void readAddresses(OpenSmConf conf) {
        portGuid = bits64(conf, "guid").orElse(portGuid);
        administratorKey = bits64(conf, "sa_key").orElse(administratorKey);
        set(bits64(conf, "subnet_prefix"), ManagerOptions::withSubnetPrefix);
        set(number(conf, "lmc", 0, Lids.MAX_LMC), ManagerOptions::withLmc);
        options = options.withMKey(new MKey(
                bits64(conf, "m_key").orElse(0L),
                number(conf, "m_key_protection_level", 0, 3).orElse(0),
                number(conf, "m_key_lease_period", 0, 0xFFFF).orElse(0)));
    }

    private void readTiming(OpenSmConf conf) {
        set(number(conf, "sweep_interval", 0, DAY_SECONDS).map(Duration::ofSeconds), ManagerOptions::withSweepInterval);
        set(millis(conf, "transaction_timeout"), ManagerOptions::withTimeout);
        set(number(conf, "transaction_retries", 0, ManagerOptions.MAX_RETRIES), ManagerOptions::withRetries);
        window = conf.take("max_wire_smps").map(this::window);
    }

    private void readLinks(OpenSmConf conf) {
        Lifetimes usual = Lifetimes.DEFAULT;
        options = options.withLifetimes(new Lifetimes(
                number(conf, "subnet_timeout", 0, 31).orElse(usual.subnetTimeout()),
                number(conf, "packet_life_time", 0, 31).orElse(usual.switchLifetime()),
                number(conf, "head_of_queue_lifetime", 0, 31).orElse(usual.headOfQueue()),
                number(conf, "leaf_head_of_queue_lifetime", 0, 31).orElse(usual.leafHeadOfQueue()),
                number(conf, "vl_stall_count", 0, 7).orElse(usual.stallCount()),
                number(conf, "leaf_vl_stall_count", 0, 7).orElse(usual.leafStallCount())));
        set(QosConf.mostLanes(conf), ManagerOptions::withMaxLanes);
        if (conf.take("qos").map(OpenSmValue::flag).orElse(false)) {
            options = options.withQos(QosConf.read(conf));
        }
    }

    private void readRouting(OpenSmConf conf, Overrides overrides) {
        Optional<OpenSmValue> engines = conf.take("routing_engine");
        Optional<OpenSmValue> roots = conf.take("root_guid_file");
        set(overrides.engine().or(() -> engines.map(this::firstKnownEngine)), ManagerOptions::withEngine);
        set(
                overrides.roots().or(() -> roots.map(OpenSmValue::path)).map(SmSettings::readGuids),
                ManagerOptions::withRootGuids);
    }

    /** For OpenSM, 0 is no limit. */
    private int window(OpenSmValue value) {
        int asked = value.number(0, Integer.MAX_VALUE);
        if (asked > 0 && asked <= ManagerOptions.MAX_WINDOW) {
            return asked;
        }
        note("window-limited", value, "took " + ManagerOptions.MAX_WINDOW + " for max_wire_smps, which is the most");
        return ManagerOptions.MAX_WINDOW;
    }

    private RoutingEngine firstKnownEngine(OpenSmValue list) {
        RoutingEngine engine = list.split("[,\\s]").stream()
                .flatMap(name -> Arrays.stream(RoutingEngine.values())
                        .filter(known -> known.toString().equals(name.text())))
                .findFirst()
                .orElse(RoutingEngine.AUTO);
        if (!list.text().equals(engine.toString())) {
            note("engine-chosen", list, "routing with " + engine + " in place of '" + list.text() + "'");
        }
        return engine;
    }

    /** OpenSM's template names a partition file whether or not there is one. */
    private Optional<Path> existing(OpenSmValue file) {
        if (Files.notExists(file.path())) {
            note("no-partitions", file, "there is no " + file.path() + ", so all ports can talk to each other");
            return Optional.empty();
        }
        return Optional.of(file.path());
    }

    private void readPartitions(Path path) {
        PartitionsFile file = PartitionsReader.read(path);
        options = options.withPartitions(file.partitions());
        notices.addAll(file.notices());
    }

    private static Set<Long> readGuids(Path file) {
        Set<Long> guids = new HashSet<>();
        try (TextInput input = TextInput.open(file)) {
            while (input.next()) {
                String word = input.cursor().word().replaceFirst("#.*", "");
                if (!word.isEmpty()) {
                    guids.add(new OpenSmValue("a root's GUID", word, input.place()).bits64());
                }
            }
        }
        return guids;
    }

    private void note(String code, OpenSmValue cause, String message) {
        notices.add(new Notice(code, cause.place() + ": " + message));
    }

    private <T> void set(Optional<T> value, BiFunction<ManagerOptions, T, ManagerOptions> with) {
        value.ifPresent(given -> options = with.apply(options, given));
    }

    private static Optional<Integer> number(OpenSmConf conf, String option, int min, int max) {
        return conf.take(option).map(value -> value.number(min, max));
    }

    private static Optional<Duration> millis(OpenSmConf conf, String option) {
        return number(conf, option, 1, DAY_MILLIS).map(Duration::ofMillis);
    }

    private static Optional<Long> bits64(OpenSmConf conf, String option) {
        return conf.take(option).map(OpenSmValue::bits64);
    }
}
