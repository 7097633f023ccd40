package org.ibtwin.app.fuzz;

import java.io.IOException;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.ibtwin.app.StoredDesigns;
import org.ibtwin.formats.internal.workload.WorkloadReader;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioDraft;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioFile;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioReader;
import org.ibtwin.twin.internal.sweep.Study;

/** Scenarios, studies, stored designs and workloads. */
final class ScenarioTargets {
    private static final String WITH_FILES = """
            version: 1
            fabric: {file: fabric.txt}
            routing: {engine: updn, roots: leaf1, vls: 2}
            groups: {rack: &rack [node1, node2]}
            settings: {cables: cables.csv, opensm-conf: opensm.conf, mtu: 2048}
            workloads:
              - {workload: allreduce, size: 4KiB, hosts: *rack}
            faults: [link-down leaf1:3 at 1us for 5us]
            """;

    /** What the page sends to {@code serve}. */
    private static final String REQUEST = """
            {"workloads": [{"workload": "alltoall", "size": "4KiB", "hosts": "node[1-4]"}],
             "settings": {"adaptive": "on"}, "faults": ["switch-down leaf2 at 2us"]}
            """;

    private static final String STUDY = """
            version: 1
            scenario:
              fabric: fabric.txt
              workloads: [{workload: permutation}]
            vary:
              workloads.size: [1KiB, 4KiB]
              settings.adaptive: [off, on]
            seeds: 1..3
            failures: [none, rate leaf1:3 1xHDR]
            metrics: [completion-time]
            """;

    private static final String DESIGN = """
            {"version": 1, "arguments": ["--hosts=64", "--speed=NDR", "--shape=tapered-tree", "--oversubscription=3:1",
             "--rack-power=40kW", "--pcie=4.0x16", "--rails=2"],
             "price_list": "prices.csv", "sha256": {"cables.csv": "00"}, "switches": [3]}
            """;

    /** A valid scenario may ask for any amount of work, so it is stopped once it is under way. */
    private static final class UnderWay extends RuntimeException {}

    private ScenarioTargets() {}

    static List<Target> all(Seeds seeds, Scratch scratch) throws IOException {
        scratch.write("fabric.txt", FabricTargets.SMALL_FABRIC);
        scratch.write("cables.csv", FabricTargets.CABLES);
        scratch.write("opensm.conf", ConfigurationTargets.OPENSM_CONF);
        ScenarioDraft served = ScenarioDraft.read(scratch.write("served.yaml", WITH_FILES));
        return List.of(
                new Target(
                        "scenario",
                        input -> start(ScenarioReader.read(scratch.writeConfined("scenario.yaml", input), _ -> {})),
                        seeds.files("**.yaml", WITH_FILES)),
                new Target(
                        "request",
                        input -> start(served.changedBy(Scratch.confined(input)).finish(_ -> {})),
                        Seeds.texts(REQUEST)),
                new Target(
                        "study",
                        input -> Study.read(scratch.writeConfined("study.yaml", input), "fuzz")
                                .requireAnyScenario(),
                        Seeds.texts(STUDY)),
                new Target(
                        "design",
                        input -> StoredDesigns.readRequirements(scratch.writeConfined("design.json", input)),
                        Seeds.texts(DESIGN)),
                new Target(
                        "workload",
                        input -> WorkloadReader.read(scratch.write("workload", input)),
                        seeds.files("*.{goal,cm}")));
    }

    private static void start(ScenarioFile file) {
        DoubleConsumer stop = _ -> {
            throw new UnderWay();
        };
        try {
            file.scenario().run(stop);
        } catch (UnderWay _) {
            // All of it has been read and set up.
        }
    }
}
