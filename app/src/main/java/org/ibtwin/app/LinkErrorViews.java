package org.ibtwin.app;

import static org.ibtwin.fabric.internal.Quantities.formatErrorRate;

import java.util.Comparator;
import java.util.List;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.Fec;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.sim.LinkErrors;
import org.ibtwin.sim.ModuleReading;

/** The errors of imperfect links, by the port that receives them. */
final class LinkErrorViews {
    private static final int PORTS_IN_TEXT = 8;

    private LinkErrorViews() {}

    static void write(Text text, List<LinkErrors> ports) {
        if (ports.isEmpty()) {
            return;
        }
        List<LinkErrors> shown =
                ports.stream().sorted(worstFirst()).limit(PORTS_IN_TEXT).toList();
        if (ports.stream().anyMatch(port -> port.worstRawBer() > 0 || port.downs() + port.recoveries() > 0)) {
            text.gap().table(counts(shown));
        }
        if (ports.size() > shown.size()) {
            text.line("All " + Listing.count(ports.size() / 2, "imperfect link") + " together damaged "
                    + Listing.count(
                            ports.stream().mapToLong(LinkErrors::damagedPackets).sum(), "packet")
                    + "; --json lists them.");
        }
        if (ports.stream().allMatch(LinkErrorViews::isAllCorrected)
                && ports.stream().anyMatch(port -> port.worstRawBer() > 0)) {
            text.line("The FEC has corrected every error.");
        }
        text.gap().table(signals(shown));
    }

    static void write(Json json, List<LinkErrors> ports) {
        json.objects("link_errors", ports, LinkErrorViews::write);
    }

    private static Comparator<LinkErrors> worstFirst() {
        return Comparator.comparingLong(LinkErrors::downs)
                .thenComparingLong(port -> port.damagedPackets() + port.replays())
                .thenComparingLong(LinkErrors::symbolErrors)
                .thenComparingDouble(LinkErrors::worstRawBer)
                .reversed();
    }

    private static boolean isAllCorrected(LinkErrors port) {
        return (port.fec() != Fec.NONE || port.worstRawBer() == 0)
                && port.symbolErrors() + port.replays() + port.downs() == 0;
    }

    private static Table counts(List<LinkErrors> ports) {
        Table table = Table.withHeader(
                "Link errors at",
                ">Worst raw BER",
                ">Symbol errors",
                ">Damaged packets",
                ">Replays",
                ">Recoveries",
                ">Downs");
        ports.forEach(port -> table.row(
                port.receiver(),
                formatErrorRate(port.worstRawBer()),
                port.symbolErrors(),
                port.damagedPackets(),
                port.replays(),
                port.recoveries(),
                port.downs()));
        return table;
    }

    private static Table signals(List<LinkErrors> ports) {
        Table table = Table.withHeader("Signal now at", "Rate", "Cable", "FEC", ">Margin", ">Raw BER", "Module");
        ports.forEach(port -> table.row(
                port.receiver(),
                port.rate(),
                Quantities.formatMetres(port.lengthMetres()) + " " + port.medium(),
                port.fec(),
                Text.format("%.1f dB", port.marginDb()),
                formatErrorRate(port.rawBer()),
                port.module().map(LinkErrorViews::describe).orElse("none")));
        return table;
    }

    private static String describe(ModuleReading module) {
        return Text.format(
                "%.0f C, tx %.1f dBm, rx %.1f dBm",
                module.temperatureCelsius(), module.sentDbm(), module.receivedDbm());
    }

    private static void write(Json json, LinkErrors port) {
        json.put("port", port.receiver().toString())
                .put("peer", port.receiver().peer().toString())
                .put("rate", port.rate().toString())
                .put("medium", port.medium().toString())
                .put("length_m", port.lengthMetres())
                .put("fec", port.fec().toString())
                .put("margin_db", port.marginDb())
                .put("raw_ber", port.rawBer())
                .put("worst_raw_ber", port.worstRawBer())
                .put("symbol_errors", port.symbolErrors())
                .put("damaged_packets", port.damagedPackets())
                .put("replays", port.replays())
                .put("recoveries", port.recoveries())
                .put("integrity_errors", port.integrityErrors())
                .put("downs", port.downs());
        port.module()
                .ifPresent(module -> json.object(
                        "module",
                        item -> item.put("temperature_c", module.temperatureCelsius())
                                .put("tx_power_dbm", module.sentDbm())
                                .put("rx_power_dbm", module.receivedDbm())));
    }
}
