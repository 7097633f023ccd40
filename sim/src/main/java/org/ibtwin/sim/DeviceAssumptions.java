package org.ibtwin.sim;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.HostFigure;
import org.ibtwin.fabric.HostProfile;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Chip;
import org.ibtwin.fabric.internal.HostValues;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.fabric.internal.UsualHost;

/** What is assumed of the switches and hosts that nobody has described. */
final class DeviceAssumptions {
    private DeviceAssumptions() {}

    static List<Assumption> ofSwitches(Fabric fabric) {
        List<Chip.Switch> chips =
                fabric.switches().stream().map(Chip.Switch::of).toList();
        if (chips.isEmpty()) {
            return List.of();
        }
        return List.of(new Assumption(
                Figure.SWITCH_LATENCY.setting,
                joined(chips.stream().map(Chip.Switch::latencyPs).distinct().map(Quantities::formatPicoseconds)),
                "estimate for " + joined(chips.stream().map(Chip::name))));
    }

    static List<Assumption> ofHosts(Fabric fabric, HostProfile given) {
        List<Assumption> assumed = new ArrayList<>();
        if (!given.has(HostFigure.DMA_RATE) && !fabric.hostPorts().isEmpty()) {
            assumed.add(new Assumption(
                    "adapter",
                    joined(fabric.hostPorts().stream()
                            .map(port -> Chip.Adapter.of(port).name())),
                    "by device id or link rate, in a slot that fills the link"));
        }
        if (!given.has(HostFigure.HOST_LATENCY)) {
            assumed.add(new Assumption("profile", "a usual host", "estimate; 'ibtwin calibrate' fits your own"));
        }
        return assumed;
    }

    /** Measurements hold for the time when they were taken. */
    static Optional<Assumption> ofMeasurements(Fabric fabric) {
        List<LinkSpec> links = fabric.links().stream()
                .map(Link::measured)
                .filter(spec -> !spec.isEmpty())
                .toList();
        String all = joined(Stream.of(
                        counted("the length of ", links.stream().map(LinkSpec::lengthMetres), "link"),
                        counted("the medium of ", links.stream().map(LinkSpec::medium), "link"),
                        counted("the FEC of ", links.stream().map(LinkSpec::fec), "link"),
                        counted("the BER of ", links.stream().map(LinkSpec::rawBer), "link"),
                        counted("the PCIe slot of ", fabric.nodes().stream().map(Node::pcie), "adapter"))
                .flatMap(Optional::stream));
        return all.isEmpty()
                ? Optional.empty()
                : Optional.of(new Assumption("measured", all, "as the real fabric had them"));
    }

    private static Optional<String> counted(String words, Stream<? extends Optional<?>> values, String noun) {
        long count = values.filter(Optional::isPresent).count();
        return count == 0 ? Optional.empty() : Optional.of(words + Listing.count(count, noun));
    }

    static List<Assumption> ofMpi(HostProfile given) {
        HostFigure size = HostFigure.MPI_EAGER_SIZE;
        return given.has(size)
                ? List.of()
                : List.of(new Assumption(
                        size.toString(),
                        HostValues.format(size, UsualHost.PLAIN.get(size)),
                        "estimate, as are MPI's times; 'ibtwin calibrate' fits them to OSU tests"));
    }

    /** Measurements cannot tell how much more than its link a host would carry. */
    static Optional<Notice> ofFasterLinks(Fabric fabric, HostProfile given) {
        return given.measuredAt()
                .flatMap(measured -> fabric.hostPorts().stream()
                        .map(port -> port.link().rate())
                        .max(Comparator.comparingDouble(LinkRate::dataGbps))
                        .filter(rate -> rate.dataGbps() > measured.dataGbps())
                        .map(rate -> Notice.warning(
                                "profile-of-slower-links",
                                "the profile was measured at " + measured
                                        + ", and says little of what a host carries at " + rate
                                        + "; calibrate on such links, or give the slot with --pcie")));
    }

    private static String joined(Stream<String> words) {
        return words.distinct().collect(Collectors.joining(", "));
    }
}
