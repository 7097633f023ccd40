package org.ibtwin.app;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.twin.internal.design.DesignFile;
import org.ibtwin.twin.internal.interconnect.Interconnect;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What is to be compared. A bare word is a file if there is one, and else an interconnect or a routing engine. */
final class CandidateArguments extends FabricOptions {
    private static final List<RoutingEngine> ENGINES = List.of(RoutingEngine.values());

    @Parameters(
            paramLabel = "CANDIDATE",
            description = "A fabric's file, a folder from 'ibtwin design -o', an interconnect or a routing engine."
                    + " One scenario (.yaml) can give the fabric and the workloads.")
    List<String> words = new ArrayList<>();

    @Option(
            names = {"--interconnect", "--interconnects"},
            paramLabel = "NAME",
            split = ",",
            order = 1,
            completionCandidates = InterconnectNames.class,
            description = "Any of ${COMPLETION-CANDIDATES}. Those after XDR are coarse profiles.")
    List<String> interconnects = new ArrayList<>();

    @Option(
            names = {"--routing", "--routings"},
            paramLabel = "ENGINE",
            split = ",",
            order = 2,
            description = "Any of ${COMPLETION-CANDIDATES}. The default is auto.")
    List<RoutingEngine> engines = new ArrayList<>();

    @Option(
            names = "--vls",
            paramLabel = "N",
            order = 3,
            description = "Let auto use up to N virtual lanes, for shorter paths on fabrics that are no trees.")
    @Nullable
    Integer virtualLanes;

    /** Is read only for the help. */
    static final class InterconnectNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Interconnect.all().stream().map(Interconnect::name).iterator();
        }
    }

    List<Path> paths() {
        return words.stream()
                .filter(CandidateArguments::isPath)
                .distinct()
                .map(Path::of)
                .map(path -> DesignFile.folderOf(path).orElse(path))
                .toList();
    }

    List<Interconnect> interconnects() {
        return Stream.concat(
                        bareNames().filter(name -> engine(name).isEmpty()).map(CandidateArguments::interconnect),
                        interconnects.stream().map(Interconnect::named))
                .distinct()
                .toList();
    }

    List<RoutingEngine> engines() {
        return Stream.concat(bareNames().flatMap(name -> engine(name).stream()), engines.stream())
                .distinct()
                .toList();
    }

    private Stream<String> bareNames() {
        return words.stream().filter(word -> !isPath(word)).flatMap(word -> Stream.of(word.split(",")));
    }

    private static boolean isPath(String word) {
        return word.equals("-") || word.matches(".*[/.].*") || (!word.isEmpty() && Files.exists(Path.of(word)));
    }

    private static Optional<RoutingEngine> engine(String name) {
        return ENGINES.stream()
                .filter(engine -> engine.toString().equalsIgnoreCase(name))
                .findFirst();
    }

    private static Interconnect interconnect(String name) {
        return Interconnect.find(name)
                .orElseThrow(() -> new InputException("'" + name
                        + "' is no file, routing engine or interconnect; those are " + Interconnect.names()));
    }
}
