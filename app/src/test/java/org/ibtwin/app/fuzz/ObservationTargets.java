package org.ibtwin.app.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.internal.observed.SnapshotReader;
import org.ibtwin.health.internal.diagnosis.Diagnosis;
import org.ibtwin.health.internal.diagnosis.DiagnosisOptions;
import org.ibtwin.health.internal.diagnosis.Readings;
import org.ibtwin.health.internal.history.History;

/** What admins' tools print about a running fabric. What is read is then diagnosed. */
final class ObservationTargets {
    private static final String TRANSCRIPT = """
            root@node1:~# ibqueryerrors
            Errors for 0x10 "leaf1"
               GUID 0x10 port 3: [SymbolErrorCounter == 65535] [LinkDownedCounter == 2]

            ## Summary: 6 nodes checked, 1 bad nodes found
            root@node1:~# perfquery 1 3
            # Port counters: Lid 1 port 3 (CapMask: 0x1300)
            PortSelect:......................3
            PortRcvErrors:...................12
            root@node1:~# sminfo
            sminfo: sm lid 1 sm guid 0x10, activity count 9 priority 14 state 3 SMINFO_MASTER
            """;

    /** One for each line of an input. */
    private static final List<String> SYSFS_FILES = List.of(
            "node_guid",
            "node_desc",
            "fw_ver",
            "device/current_link_speed",
            "device/current_link_width",
            "ports/1/state",
            "ports/1/phys_state",
            "ports/1/rate",
            "ports/1/lid",
            "ports/1/gids/0",
            "ports/1/pkeys/0",
            "ports/1/counters/symbol_error");

    private static final String SYSFS = """
            0002:c903:0000:0010
            node1 mlx5_0
            28.39.1002
            16.0 GT/s PCIe
            16
            4: ACTIVE
            5: LinkUp
            400 Gb/sec (4X NDR)
            0x12
            fe80:0000:0000:0000:0002:c903:0000:0011
            0xffff
            7
            """;

    private static final List<String> IBDIAGNET_ENDINGS = List.of("db_csv", "net_dump", "cables", "fdbs");

    private ObservationTargets() {}

    static List<Target> all(Seeds seeds, Scratch scratch) throws IOException {
        String session = TRANSCRIPT + FabricTargets.SMALL_FABRIC;
        return List.of(
                new Target(
                        "transcript",
                        input -> diagnose(scratch.write("transcript", input)),
                        seeds.files(
                                "{ibqueryerrors,ibstat*,iblinkinfo,lspci,mlxlink,nccl-tests,perf*,ibdiagnet2,**/observed}/*",
                                session)),
                new Target("sysfs", input -> diagnose(writeSysfs(input, scratch)), Seeds.texts(SYSFS)),
                new Target(
                        "ibdiagnet",
                        input -> diagnose(writeIbdiagnet(input, scratch)),
                        seeds.files("**/observed/*.db_csv", FabricTargets.SMALL_FABRIC + "\f" + TRANSCRIPT)),
                new Target(
                        "import",
                        input -> keep(scratch.write("import", input), scratch.path("history.db")),
                        seeds.files("**/observed/*", session)));
    }

    /** Form feeds part the files. */
    private static Path writeIbdiagnet(byte[] input, Scratch scratch) throws IOException {
        String[] files = new String(input, UTF_8).split("\f", -1);
        for (int i = 0; i < IBDIAGNET_ENDINGS.size(); i++) {
            String name = "ibdiagnet2/ibdiagnet2." + IBDIAGNET_ENDINGS.get(i);
            Files.deleteIfExists(scratch.path(name));
            if (i < files.length) {
                scratch.write(name, files[i]);
            }
        }
        return scratch.path("ibdiagnet2");
    }

    private static Path writeSysfs(byte[] input, Scratch scratch) throws IOException {
        String[] lines = new String(input, UTF_8).split("\n", -1);
        for (int i = 0; i < SYSFS_FILES.size(); i++) {
            scratch.write("mlx5_0/" + SYSFS_FILES.get(i), lines[i % lines.length] + "\n");
        }
        return scratch.path("mlx5_0");
    }

    private static void keep(Path path, Path database) throws IOException {
        List<Snapshot> snapshots = SnapshotReader.read(path).snapshots();
        Files.deleteIfExists(database);
        try (History history = History.openOrCreate(database)) {
            for (Snapshot snapshot : snapshots) {
                history.snapshot(history.add(snapshot, Instant.EPOCH).entry().id());
            }
        }
    }

    private static void diagnose(Path path) {
        Readings readings = Readings.of(SnapshotReader.read(path).snapshots(), List.of());
        Diagnosis.of(readings.evidence(Optional.empty(), ZoneOffset.UTC), DiagnosisOptions.defaults());
    }
}
