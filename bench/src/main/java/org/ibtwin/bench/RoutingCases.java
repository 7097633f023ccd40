package org.ibtwin.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Ibsim;

/** Routing and checking, beside OpenSM and ibdmchk over ibsim. */
final class RoutingCases {
    private final Runner runner;
    private final Inputs inputs;

    RoutingCases(Runner runner, Inputs inputs) {
        this.runner = runner;
        this.inputs = inputs;
    }

    void ftree() throws IOException, InterruptedException {
        routingStep("11,664 hosts", Fabrics.fatTree3(36, "4xEDR"), "ftree");
    }

    void dfsssp() throws IOException, InterruptedException {
        routingStep("sat11", real("sat11-director-putty-hdr.txt"), "dfsssp");
        routingStep("Selene", real("selene-compute-hdr.txt"), "dfsssp");
    }

    /** Both tools check the tables that OpenSM computed, each from the dump that it reads. */
    void check() throws IOException, InterruptedException {
        Path fabric = inputs.forIbsim(Fabrics.fatTree3(24, "4xEDR"));
        try (Ibsim ibsim = Ibsim.start(fabric, inputs.folder("check"))) {
            ibsim.route("ftree");
            Path discovered = ibsim.run("ibnetdiscover");
            Timing ours = runner.ibtwin("", "check", discovered, "--tables", ibsim.file("opensm-lfts.dump"))
                    .timing();
            long startNanos = System.nanoTime();
            String report = ibsim.ibdmchk();
            Timing theirs = new Timing((System.nanoTime() - startNanos) / 1e9, 0);
            if (!report.contains("no credit loops found")) {
                throw new IllegalStateException("ibdmchk did not reach its verdict:\n" + report);
            }
            Row.print("Checking tables, 3,456 hosts", ours, "ibdmchk", theirs);
        }
    }

    /** A radix of 56 is the least that gives a full tree over 40,000 hosts. Route verifies what it computes. */
    void huge() throws IOException, InterruptedException {
        Timing timing = runner.ibtwin("-Xmx3500m", "route", inputs.fatTree(56)).timing();
        Row.print("Routing, verifying and scoring 43,904 hosts", timing.toString());
    }

    private void routingStep(String name, Fabric fabric, String engine) throws IOException, InterruptedException {
        Path file = inputs.forIbsim(fabric);
        Timing theirs = new Timing(openSmSeconds(file, engine), 0);
        double ours = routingSeconds(runner.ibtwin(RoutingCases::routingSeconds, "", "route", file));
        Row.print("Routing step, " + name, new Timing(ours, 0), "OpenSM " + engine, theirs);
    }

    private double openSmSeconds(Path fabric, String engine) throws IOException, InterruptedException {
        try (Ibsim ibsim = Ibsim.start(fabric, inputs.folder(engine))) {
            // One module logs verbosely, which marks the start of routing without slowing it.
            Path modules = Files.writeString(ibsim.file("modules.conf"), "osm_ucast_mgr.c 0x07\n");
            Path configuration =
                    Files.writeString(ibsim.file("opensm.conf"), "per_module_logging_file " + modules + "\n");
            Path log = ibsim.file("opensm.log");
            ibsim.run(
                    "opensm",
                    "--once",
                    "-d2",
                    "-D",
                    "0x03",
                    "-R",
                    engine,
                    "-F",
                    configuration.toString(),
                    "-f",
                    log.toString());
            List<String> lines = Files.readAllLines(log);
            return OpenSmLog.secondsBetween(
                    lines, "building routing with '" + engine, " " + engine + " tables configured on all switches");
        }
    }

    private static double routingSeconds(Runner.Outcome outcome) {
        return outcome.json().required("routing_seconds").asDouble();
    }

    private static Fabric real(String name) {
        return FabricReader.read(Corpus.file("ibnetdiscover/" + name)).fabric();
    }
}
