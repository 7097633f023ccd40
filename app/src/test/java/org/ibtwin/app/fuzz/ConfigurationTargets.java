package org.ibtwin.app.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.ibtwin.design.Topology;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.HostProfile;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.internal.LinkProperty;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.formats.PartitionsReader;
import org.ibtwin.formats.ProfileFile;
import org.ibtwin.formats.internal.PriceListReader;
import org.ibtwin.formats.internal.SweepReader;
import org.ibtwin.formats.internal.TextInput;
import org.ibtwin.health.CheckOptions;
import org.ibtwin.health.Checker;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.internal.emulation.PartitionEdits;
import org.ibtwin.twin.internal.job.JobParameter;
import org.ibtwin.twin.internal.scenario.Expectation;
import org.ibtwin.twin.internal.scenario.Fault;
import org.ibtwin.twin.internal.scenario.Scenario;
import org.ibtwin.twin.internal.sm.SmSettings;
import org.ibtwin.twin.internal.sm.TrafficConf;

/** Files of settings, the output of benchmarks, and the values that people type. */
final class ConfigurationTargets {
    static final String PARTITIONS = """
            Default=0x7fff, ipoib, mtu=5, rate=7 : ALL, SELF=full ;
            blue=0x0002, defmember=full, indx0 : ALL_CAS=limited, 0x0002c90300000011=both,
                mgid=ff12:401b::1, sl=1, scope=2, Q_Key=0xb1b ;
            """;

    static final String OPENSM_CONF = """
            sm_priority 14
            routing_engine ftree,updn
            qos TRUE
            max_op_vls 3
            qos_high_limit 4
            qos_sl2vl 0,1,2,3,0,1,2,3,0,1,2,3,0,1,2,15
            qos_vlarb_high 0:4,1:0
            qos_swe_vlarb_low 0:0,1:64,2:128,3:192
            congestion_control TRUE
            cc_sw_cong_setting_control_map 0x1f
            cc_sw_cong_setting_threshold 0xf
            cc_sw_cong_setting_marking_rate 10
            cc_ca_cong_setting_control_map 0xffff
            cc_ca_cong_setting_ccti_timer 0 150
            cc_ca_cong_setting_ccti_increase 0 1
            cc_cct 0:0,0:1,0:2,1:3
            """;

    private static final String PRICES = """
            part;price
            QM9700;21.500,00 €
            NDR passive-copper cable 1,5 m;135,00 €
            """;

    private static final String PERFTEST = """
                                RDMA_Write Latency Test
             Mtu             : 4096[B]
             Max inline data : 220[B]
             #bytes #iterations    t_min[usec]    t_max[usec]  t_typical[usec]    t_avg[usec]
             2       1000          0.95           2.10         1.01               1.02
             4096    1000          2.31           3.40         2.40               2.41
            # OSU MPI Bandwidth Test v5.9
            # Size      Bandwidth (MB/s)
            1                       4.10
            1048576             12011.52
            """;

    private ConfigurationTargets() {}

    static List<Target> all(Seeds seeds, Scratch scratch) throws IOException {
        Fabric fabric = FabricTargets.ROUTED.fabric();
        // These take the place of the files that an opensm.conf names.
        var ownFiles = new SmSettings.Overrides(
                Optional.of(scratch.write("own-partitions", PARTITIONS)),
                Optional.empty(),
                Optional.of(scratch.write("own-roots", "0x10\n")));
        return List.of(
                new Target(
                        "opensm.conf",
                        input -> readOpenSmConf(scratch.write("opensm.conf", input), ownFiles),
                        seeds.files("opensm-conf/*", OPENSM_CONF)),
                new Target(
                        "partitions",
                        input -> checkPartitions(scratch.write("partitions", input), fabric),
                        seeds.files("partitions/*", PARTITIONS)),
                new Target(
                        "profile", input -> ProfileFile.read(scratch.write("profile", input)), Seeds.texts(profile())),
                new Target(
                        "prices", input -> PriceListReader.read(scratch.write("prices", input)), Seeds.texts(PRICES)),
                new Target(
                        "perftest",
                        input -> readSweeps(scratch.write("perftest", input)),
                        seeds.files("perftest/*", PERFTEST)),
                typed("host-list", text -> HostList.compress(HostList.expand(text)), "r[1-3]n[01-04,7],login"),
                typed("hosts", NodeLookup.of(fabric)::hostPorts, "node[1-3],node4:1"),
                typed("port", NodeLookup.of(fabric)::port, "leaf1:3", "node2"),
                typed("bytes", text -> Quantities.formatBytes(Quantities.parseBytes(text)), "1.5 GiB", "2e6"),
                typed("sizes", JobParameter.SIZE::parse, "8..1GiB:4"),
                typed("pkey", PartitionEdits::parsePkey, "0x8002"),
                typed("time", text -> Quantities.formatPicoseconds(Quantities.parsePicoseconds(text)), "50.5us"),
                typed("hours", Quantities::parseHours, "24h"),
                typed("length", Quantities::parseMetres, "2.5m"),
                typed("power", Quantities::parseWatts, "12kW"),
                typed("bandwidth", text -> Quantities.formatGbps(Quantities.parseGbps(text)), "450GB/s"),
                typed("share", Quantities::parseShare, "95%"),
                typed("rate", LinkRate::parse, "4xNDR", "HDR100"),
                typed("pcie", Pcie::parse, "4x16"),
                typed("topology", Topology::parse, "fat-tree", "torus:4x4x2"),
                typed("link", text -> LinkProperty.parseAll(List.of(text.split(" "))), "length=3m ber=1e-9 fec=none"),
                typed("expectation", Expectation::parse, "longest-stall <= 600us"),
                typed(
                        "fault",
                        text -> Scenario.of(FabricTargets.ROUTED, List.of())
                                .targets()
                                .check(Fault.parse(text)),
                        "link-down leaf1:3 at 50us for 2s",
                        "switch-down leaf2"));
    }

    private static Target typed(String name, Consumer<String> parser, String... seeds) {
        return new Target(name, input -> parser.accept(new String(input, UTF_8)), Seeds.texts(seeds));
    }

    private static String profile() throws IOException {
        StringWriter text = new StringWriter();
        HostProfile profile = HostProfile.empty().withPcie(Pcie.parse("4x16")).withMeasuredAt(LinkRate.parse("4xHDR"));
        ProfileFile.write(profile, List.of("a comment"), text);
        return text.toString();
    }

    private static void readOpenSmConf(Path file, SmSettings.Overrides ownFiles) {
        TrafficConf.apply(file, SimulationSettings.defaults());
        var _ = new SmSettings(Optional.of(file), ownFiles);
    }

    private static void checkPartitions(Path file, Fabric fabric) {
        PartitionTables tables =
                PartitionTables.of(fabric, PartitionsReader.read(file).partitions());
        Checker.check(fabric, CheckOptions.defaults().withPartitions(tables));
    }

    private static void readSweeps(Path file) {
        try (TextInput input = TextInput.open(file)) {
            SweepReader.read(input);
        }
    }
}
