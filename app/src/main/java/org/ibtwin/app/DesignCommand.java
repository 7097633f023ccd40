package org.ibtwin.app;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Progress;
import org.ibtwin.design.internal.Design;
import org.ibtwin.design.internal.Requirements;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.formats.internal.PriceList;
import org.ibtwin.formats.internal.PriceListReader;
import org.ibtwin.twin.internal.design.Goals;
import org.ibtwin.twin.internal.design.Proposal;
import org.ibtwin.twin.internal.design.Recabling;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Works out the switches, racks and cables for a number of hosts. Given requirements only, it"
                + " ranks the designs that meet them.",
        footer = {
            "  ibtwin design --hosts 256 --rails 8 --switch QM9700 -o plan",
            "  ibtwin design --hosts 600 --bandwidth 100Gb/s --max-latency 3us",
            "  ibtwin design --hosts 12 --shape dual-star --speed QDR --chassis 16",
            "  ibtwin design --from plan --hosts 300 -o plan2"
        })
final class DesignCommand extends ReportingCommand {
    /** Declared here for the parser and the help. {@link DesignWords} takes their values. */
    @Mixin
    DesignWords.Options options = new DesignWords.Options();

    @Option(
            names = "--bandwidth",
            paramLabel = "RATE",
            order = 5,
            converter = DesignConverters.Gbps.class,
            description = "The least bisection bandwidth for each host, such as 200Gb/s.")
    double gbpsPerHost;

    @Option(
            names = "--max-latency",
            paramLabel = "TIME",
            order = 6,
            converter = Converters.Picoseconds.class,
            description = "The most that a small message may take between two hosts.")
    long latencyPs = Goals.ANY_LATENCY;

    @Option(
            names = "--from",
            paramLabel = "DIR",
            order = 48,
            description = "Start from the design that -o wrote there. Other options change it.")
    @Nullable
    Path storedPlace;

    @Option(
            names = "--without",
            paramLabel = "OPTION",
            split = ",",
            order = 49,
            description = "Drop these options of the stored design, such as split,levels.")
    List<String> dropped = new ArrayList<>();

    @Option(
            names = "--prices",
            paramLabel = "FILE",
            order = 50,
            description = "A price list in CSV, such as parts.csv with its unit prices filled in.")
    @Nullable
    Path priceFile;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            order = 51,
            description = "Write the fabric, parts, cables, configuration files and a picture into this folder.")
    @Nullable
    Path folder;

    @Spec
    CommandSpec command = CommandSpec.create();

    @Override
    DesignReport answer(Console console) {
        Optional<StoredDesign> stored = Optional.ofNullable(storedPlace).map(StoredDesign::read);
        Optional<Design> before = stored.map(StoredDesign::design);
        DesignWords words = words(stored, console);
        Optional<Path> priceList =
                Optional.ofNullable(priceFile).or(() -> stored.flatMap(design -> priceListOf(design, console)));
        Proposal proposal = propose(words.requirements(), priceList, console);
        DesignReport report = new DesignReport(
                proposal,
                words.plus(DesignWords.parse(proposal.figures().arguments())).list(),
                before.map(old -> Recabling.between(old, proposal.design())),
                Optional.ofNullable(folder));
        if (folder != null) {
            try {
                new DesignFolder(folder, console).write(report, priceList);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return report;
    }

    private DesignWords words(Optional<StoredDesign> stored, Console console) {
        DesignWords given = DesignWords.of(command.commandLine().getParseResult());
        if (stored.isEmpty()) {
            if (!dropped.isEmpty()) {
                throw new InputException("--without goes with --from");
            }
            return given;
        }
        DesignWords words = stored.get().words();
        console.notices(List.of(new Notice(
                "stored-options",
                stored.get().file() + " has " + String.join(" ", words.list()) + "; --without drops any of them")));
        return words.without(dropped).plus(given);
    }

    /** A design must open though its price list did not travel with it. */
    private static Optional<Path> priceListOf(StoredDesign stored, Console console) {
        Optional<Path> gone = stored.priceList().filter(list -> !Files.isRegularFile(list));
        gone.ifPresent(list -> console.notices(List.of(
                new Notice("price-list-gone", "the design's price list " + list + " is gone; give it with --prices"))));
        return stored.priceList().filter(_ -> gone.isEmpty());
    }

    private Proposal propose(Requirements needs, Optional<Path> priceList, Console console) {
        Optional<PriceList> prices = priceList.map(PriceListReader::read);
        prices.ifPresent(list -> console.notices(list.notices()));
        Proposal proposal;
        try (Progress progress = console.progress("trying designs")) {
            proposal = Proposal.of(needs, new Goals(gbpsPerHost, latencyPs), prices, progress);
        }
        console.notices(proposal.notices());
        return proposal;
    }
}
