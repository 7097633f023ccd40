package org.ibtwin.fabric.internal.observed;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.Fec;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.Medium;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;

/** Puts into a fabric what was measured of its cables and slots, so that the twin runs with those. */
public final class Measurements {
    private static final int NAMES_SHOWN = 3;

    private static final double MOST_BER = 0.5;

    private final Places places;
    private final Map<Port, PortReading.Builder> ports = new LinkedHashMap<>();
    private final Map<Node, Pcie> slots = new LinkedHashMap<>();
    private final Set<String> strangers = new LinkedHashSet<>();

    private Measurements(Fabric fabric) {
        this.places = new Places(fabric);
    }

    /** Of two readings the newer counts or, where their times do not tell, the later in the list. */
    public static Fabric applyTo(Fabric fabric, List<Snapshot> snapshots, Consumer<Notice> notices) {
        Measurements measured = new Measurements(fabric);
        snapshots.stream()
                .sorted(Comparator.comparing(snapshot -> snapshot.time().orElse(Instant.MAX)))
                .toList()
                .reversed()
                .forEach(measured::take);
        if (!measured.strangers.isEmpty()) {
            notices.accept(Notice.warning(
                            "unplaced-reading",
                            "skipped what was measured of " + Listing.of(measured.strangers, NAMES_SHOWN)
                                    + ", which cannot be found in the fabric")
                    .withItems(measured.strangers));
        }
        return measured.describe(fabric, notices);
    }

    /** Tells whether a snapshot has anything that {@link #applyTo} could use. */
    public static boolean areIn(Snapshot snapshot) {
        return snapshot.ports().stream().anyMatch(Measurements::isPhysical)
                || snapshot.nodes().stream().anyMatch(node -> node.pcie().isPresent());
    }

    private static boolean isPhysical(PortReading port) {
        return !port.isEthernet() && (port.cable().isPresent() || !port.signal().equals(Signal.UNKNOWN));
    }

    private void take(Snapshot snapshot) {
        for (PortReading reading : snapshot.ports()) {
            if (isPhysical(reading)) {
                places.find(reading.port())
                        .filter(port -> port.number() > 0)
                        .ifPresentOrElse(
                                port -> ports.computeIfAbsent(port, _ -> PortReading.of(reading.port()))
                                        .fillFrom(reading),
                                () -> strangers.add(reading.port().toString()));
            }
        }
        for (NodeReading reading : snapshot.nodes()) {
            reading.pcie()
                    .ifPresent(slot -> places.find(reading.node())
                            .ifPresentOrElse(
                                    node -> slots.putIfAbsent(node, slot),
                                    () -> strangers.add(reading.node().toString())));
        }
    }

    private Fabric describe(Fabric fabric, Consumer<Notice> notices) {
        FabricBuilder copy = fabric.toBuilder();
        List<Link> uncoded = new ArrayList<>();
        List<Link> mismatched = new ArrayList<>();
        for (Link link : fabric.links()) {
            List<PortReading> ends = Stream.of(link.a(), link.b())
                    .filter(ports::containsKey)
                    .map(ports::get)
                    .map(PortReading.Builder::build)
                    .toList();
            Optional<LinkSpec> cable = cableOf(ends);
            if (cable.isEmpty()) {
                mismatched.add(link);
            }
            LinkSpec spec = signalOf(link, ends).orElse(cable.orElse(LinkSpec.defaults()));
            if (spec.rawBer().isEmpty()
                    && ends.stream().anyMatch(end -> end.signal().rawBer().isPresent())) {
                uncoded.add(link);
            }
            copy.measured(copy.node(link.a().node().index()), link.a().number(), spec.orElse(link.measured()));
        }
        slots.forEach((node, slot) -> copy.node(node.index()).pcie(slot));
        skipped("unknown-fec", "error rates of ", uncoded, "FEC is unknown or does not fit their speed")
                .ifPresent(notices);
        skipped("other-cable", "cables of ", mismatched, "ends name different ones, as after recabling")
                .ifPresent(notices);
        return copy.build();
    }

    private static Optional<Notice> skipped(String code, String what, List<Link> links, String whose) {
        return links.isEmpty()
                ? Optional.empty()
                : Optional.of(new Notice(
                                code,
                                "skipped the " + what + Listing.count(links.size(), "link") + " whose " + whose + ": "
                                        + Listing.of(links, 1))
                        .withItems(links));
    }

    /** Gives nothing if the ends disagree. */
    private static Optional<LinkSpec> cableOf(List<PortReading> ends) {
        List<Cable> cables = ends.stream().flatMap(end -> end.cable().stream()).toList();
        List<Medium> media = cables.stream()
                .flatMap(cable -> cable.medium().stream())
                .distinct()
                .toList();
        List<Double> metres = cables.stream()
                .flatMap(cable -> cable.lengthMetres().stream().boxed())
                .distinct()
                .toList();
        if (media.size() > 1 || metres.size() > 1) {
            return Optional.empty();
        }
        LinkSpec spec =
                media.isEmpty() ? LinkSpec.defaults() : LinkSpec.defaults().withMedium(media.getFirst());
        return Optional.of(metres.isEmpty() ? spec : spec.withLengthMetres(metres.getFirst()));
    }

    /** A raw error rate means nothing without the code that corrects it. The twin has one for both directions. */
    private static LinkSpec signalOf(Link link, List<PortReading> ends) {
        LinkSpeed speed = link.rate().speed();
        Signal signal = ends.stream().map(PortReading::signal).reduce(Signal.UNKNOWN, Signal::orElse);
        // ibdiagnet has one name for the low-latency codes of all speeds.
        Optional<Fec> fec = signal.fec()
                .map(code -> code == Fec.RS_271 && !code.isOfferedAt(speed) ? Fec.RS_272 : code)
                .filter(code -> code.isOfferedAt(speed));
        if (fec.isEmpty()) {
            return LinkSpec.defaults();
        }
        LinkSpec coded = LinkSpec.defaults().withFec(fec.get());
        LinkSpec spec = signal.retransmits().map(coded::withRetransmission).orElse(coded);
        OptionalDouble worst = ends.stream()
                .flatMapToDouble(end -> end.signal().rawBer().stream())
                .max();
        return worst.isPresent() ? spec.withRawBer(Math.min(worst.getAsDouble(), MOST_BER)) : spec;
    }
}
