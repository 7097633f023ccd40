package org.ibtwin.twin.internal.compare;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ibtwin.design.internal.Design;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.internal.PriceList;
import org.ibtwin.formats.internal.PriceListReader;
import org.ibtwin.twin.internal.design.Bill;
import org.ibtwin.twin.internal.design.DesignFile;
import org.ibtwin.twin.internal.interconnect.DesignCables;
import org.ibtwin.twin.internal.interconnect.Interconnect;

/**
 * A fabric that could be had, before it is routed.
 *
 * @param shape in words, or "" if nobody designed it
 * @param interconnect absent for the InfiniBand that a file describes
 */
public record Offer(
        FabricFile file, String shape, DesignCables cables, Outlay outlay, Optional<Interconnect> interconnect) {
    /** A dump tells neither what it cost nor what it draws. */
    public static Offer of(FabricFile file) {
        return new Offer(file, "", DesignCables.NONE, Outlay.UNKNOWN, Optional.empty());
    }

    /** Reads the folder that a design was written to. Without a price list, any prices in its own parts list count. */
    public static Offer of(Design design, Path folder, Optional<PriceList> prices) {
        FabricFile file = FabricReader.read(DesignFile.FABRIC.in(folder));
        DesignCables cables = DesignCables.at(folder, Optional.empty());
        if (!linksByRate(file.fabric()).equals(linksByRate(design.fabric()))
                || file.fabric().switches().size() != design.switches().size()) {
            // Somebody has edited the fabric, so the parts are no longer its own.
            return new Offer(file, "", cables, Outlay.UNKNOWN, Optional.empty());
        }
        Optional<PriceList> list = prices.or(() -> ownPrices(DesignFile.PARTS.in(folder)));
        return new Offer(
                file, design.description(), cables, Outlay.of(Bill.of(design.parts(), list)), Optional.empty());
    }

    /** Keeps the shape. Cables and parts that were chosen for another technology no longer apply. */
    public Offer madeOf(Interconnect other) {
        return other.isIn(file.fabric())
                ? new Offer(file, shape, cables, outlay, Optional.of(other))
                : new Offer(other.equip(file), shape, DesignCables.NONE, Outlay.UNKNOWN, Optional.of(other));
    }

    private static Map<LinkRate, Long> linksByRate(Fabric fabric) {
        return fabric.links().stream().collect(Collectors.groupingBy(Link::rate, Collectors.counting()));
    }

    private static Optional<PriceList> ownPrices(Path parts) {
        return Optional.of(parts)
                .filter(Files::exists)
                .map(PriceListReader::read)
                .filter(list -> hasAnyPrice(list.rows()));
    }

    private static boolean hasAnyPrice(List<PriceList.Row> rows) {
        return rows.stream()
                .anyMatch(row -> row.price().isPresent() || !row.problem().isEmpty());
    }
}
