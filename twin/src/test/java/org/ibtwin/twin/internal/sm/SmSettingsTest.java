package org.ibtwin.twin.internal.sm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.ibtwin.bridge.internal.umad.LocalPort;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.Qos;
import org.ibtwin.manager.internal.Lifetimes;
import org.ibtwin.manager.internal.MKey;
import org.ibtwin.manager.internal.ManagerOptions;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.twin.internal.sm.SmSettings.Overrides;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SmSettingsTest {
    private static final LocalPort HARDWARE = new LocalPort("mlx5_0", 1, 1);
    private static final Overrides NO_OVERRIDES = new Overrides(Optional.empty(), Optional.empty(), Optional.empty());

    @TempDir
    Path folder;

    @Test
    void withoutAFileTheManagerHasTheLowestPriorityAndSparesRealSwitches() {
        ManagerOptions options = new SmSettings(Optional.empty(), NO_OVERRIDES).optionsFor(HARDWARE);

        assertThat(options.priority()).isZero();
        assertThat(options.window()).isEqualTo(4);
    }

    @Test
    void takesTheOptionsOfARealSite() throws IOException {
        Path partitions = Files.writeString(folder.resolve("partitions.conf"), "io=0x10 : ALL=full;\n");
        SmSettings settings = new SmSettings(
                Optional.of(Corpus.file("opensm-conf/scinet10-opensm.conf")),
                new Overrides(Optional.of(partitions), Optional.empty(), Optional.empty()));
        ManagerOptions options = settings.options();

        assertThat(options.priority()).isEqualTo(15);
        assertThat(options.subnetPrefix()).isEqualTo(0x2001_0468_1f07_b005L);
        assertThat(options.sweepInterval()).hasSeconds(30);
        assertThat(options.engine()).isEqualTo(RoutingEngine.MINHOP);
        assertThat(options.partitions()).map(Partition::pkey).containsExactly(0x7FFF, 0x10);
        assertThat(options.qos()).isEmpty();
        assertThat(settings.notices())
                .singleElement()
                .extracting(Notice::message)
                .asString()
                .contains("ignore_other_sm", "perfmgr", "qos_sl2vl")
                .doesNotContain("sm_priority");
    }

    @Test
    void eachOptionReachesItsSetting() throws IOException {
        Path roots = Files.writeString(folder.resolve("roots"), "# spines\n0x10\n0x20 # second\n");
        SmSettings settings = read("""
                guid 0x77
                m_key 0xf000000000000001
                m_key_protection_level 2
                m_key_lease_period 60
                sm_key 5
                sa_key 6
                lmc 2
                subnet_timeout 1
                packet_life_time 2
                head_of_queue_lifetime 3
                leaf_head_of_queue_lifetime 4
                vl_stall_count 5
                leaf_vl_stall_count 6
                max_op_vls 3
                max_wire_smps 8
                transaction_timeout 50
                transaction_retries 1
                sminfo_polling_timeout 700
                polling_retry_number 9
                root_guid_file \
                """ + roots);
        ManagerOptions options = settings.optionsFor(HARDWARE);

        assertThat(settings.notices()).isEmpty();
        assertThat(List.of(settings.portGuid(), options.smKey(), settings.administratorKey()))
                .containsExactly(0x77L, 5L, 6L);
        assertThat(options.mKey()).isEqualTo(new MKey(0xf000_0000_0000_0001L, 2, 60));
        assertThat(options.lifetimes()).isEqualTo(new Lifetimes(1, 2, 3, 4, 5, 6));
        assertThat(List.of(
                        options.lmc(), options.maxLanes(), options.window(), options.retries(), options.pollRetries()))
                .containsExactly(2, 4, 8, 1, 9);
        assertThat(List.of(options.timeout(), options.pollInterval()))
                .containsExactly(Duration.ofMillis(50), Duration.ofMillis(700));
        assertThat(options.rootGuids()).containsExactlyInAnyOrder(0x10L, 0x20L);
    }

    @Test
    void theQosTablesOfATypeOfPortGoBeforeTheGeneralOnes() throws IOException {
        Qos qos = read("""
                qos TRUE
                qos_high_limit 7
                qos_sl2vl 1,15
                qos_vlarb_high 0:255, 1:3
                qos_ca_high_limit -1
                qos_ca_vlarb_high (null)
                qos_swe_vlarb_high 2:8
                """).options().qos().orElseThrow();

        assertThat(qos.endPorts().high()).containsExactly(new Qos.Share(0, 255), new Qos.Share(1, 3));
        assertThat(qos.endPorts().highLimit()).isEqualTo(7);
        assertThat(qos.switchPorts().high()).containsExactly(new Qos.Share(2, 8));
        assertThat(qos.switchPorts().low())
                .isEqualTo(Qos.openSmDefaults().endPorts().low());
        assertThat(qos.switchPorts().lanes()).startsWith(1, 15, 0).hasSize(16);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "routing_engine dfsssp,updn|routing with updn in place of 'dfsssp,updn'",
                "routing_engine torus-2QoS|routing with auto in place of 'torus-2QoS'",
                "max_wire_smps 0|took 64 for max_wire_smps",
                "partition_config_file absent.conf|there is no absent.conf, so all ports can talk"
            })
    void tellsWhereItDepartsFromTheFile(String line, String notice) throws IOException {
        assertThat(read(line).notices())
                .singleElement()
                .extracting(Notice::message)
                .asString()
                .contains("opensm.conf:1: " + notice);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "lmc 8|lmc cannot be '8'",
                "m_key secret|m_key cannot be 'secret'",
                "qos_sl2vl 0,16|qos_sl2vl cannot be '16'",
                "qos_ca_vlarb_low 0:1,2|qos_ca_vlarb_low cannot be '2'; write LANE:WEIGHT"
            })
    void aBadValueNamesItsLine(String line, String problem) {
        assertThatThrownBy(() -> read("qos TRUE\n" + line)).hasMessageContaining("opensm.conf:2: " + problem);
    }

    @Test
    void savedLidsComeBackAndLeaveNoDraft() throws IOException {
        LidFile file = new LidFile(folder.resolve("state"));
        Map<Long, Integer> lids = new TreeMap<>(Map.of(0xf000_0000_0000_0001L, 4, 2L, 0xBFFF));
        assertThat(file.read()).isEmpty();

        file.write(lids, guid -> guid == 2 ? 1 : 4);

        assertThat(file.read()).isEqualTo(lids);
        assertThat(file.path()).content().startsWith("0xf000000000000001 0x0004 0x0007\n\n");
        assertThat(file.folder().toFile().list()).containsExactly("guid2lid");
    }

    @Test
    void aDamagedLidFileIsRefusedByLine() throws IOException {
        LidFile file = new LidFile(folder);
        Files.writeString(file.path(), "0x1 0x0004 0x0004\n\n0x2 0x00");

        assertThatThrownBy(file::read).hasMessageContaining("guid2lid:3: '0x2 0x00' is not a port GUID with");
    }

    private SmSettings read(String text) throws IOException {
        return new SmSettings(Optional.of(Files.writeString(folder.resolve("opensm.conf"), text)), NO_OVERRIDES);
    }
}
