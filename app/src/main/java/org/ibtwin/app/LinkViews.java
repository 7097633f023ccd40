package org.ibtwin.app;

import static org.ibtwin.fabric.internal.Quantities.formatBytes;
import static org.ibtwin.fabric.internal.Quantities.formatPicoseconds;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.sim.LinkLayer;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.SimulationResult;

/**
 * What is shown of the links after a run.
 *
 * @param wholePs the time of which theirs are shown as shares, or 0 to show them as they are
 */
record LinkViews(SimulationResult run, Optional<LinkLayer> linkLayer, long wholePs, boolean withCounters) {
    private static final int LINKS_SHOWN = 5;
    private static final List<PortCounter> COUNTERS_SHOWN = List.of(
            PortCounter.XMIT_DATA_WORDS,
            PortCounter.RCV_DATA_WORDS,
            PortCounter.XMIT_PACKETS,
            PortCounter.RCV_PACKETS,
            PortCounter.XMIT_WAIT_TICKS,
            PortCounter.XMIT_DISCARDS,
            PortCounter.RCV_SWITCH_RELAY_ERRORS,
            PortCounter.SYMBOL_ERRORS,
            PortCounter.RCV_ERRORS,
            PortCounter.RCV_REMOTE_PHYSICAL_ERRORS);

    void writeText(Text text) {
        writeLinks(text, "Busiest links", ">Sending", run.busiest(LINKS_SHOWN), PortTraffic::busyPs);
        writeLinks(text, "Most blocked links", ">Without credit", run.mostBlocked(LINKS_SHOWN), PortTraffic::blockedPs);
        LinkErrorViews.write(text, run.linkErrors());
        if (withCounters) {
            text.gap().table(counters());
        }
    }

    void writeJson(Json json) {
        json.objects("busiest_links", run.busiest(LINKS_SHOWN), this::linkJson)
                .objects("most_blocked_links", run.mostBlocked(LINKS_SHOWN), this::linkJson);
        LinkErrorViews.write(json, run.linkErrors());
        if (withCounters) {
            json.objects("ports", run.ports(), this::countersJson);
        }
    }

    private void writeLinks(
            Text text, String title, String heading, List<PortTraffic> ports, ToLongFunction<PortTraffic> timePs) {
        if (ports.isEmpty()) {
            return;
        }
        Table table = Table.withHeader(title, "Rate", ">Sent", heading);
        for (PortTraffic port : ports) {
            long ps = timePs.applyAsLong(port);
            table.row(
                    port.port() + " -> " + port.port().peer(),
                    firstRate(port).equals(finalRate(port))
                            ? firstRate(port)
                            : firstRate(port) + ", then " + finalRate(port),
                    formatBytes(port.sentBytes()),
                    wholePs > 0 ? Text.format("%.1f%%", 100.0 * ps / wholePs) : formatPicoseconds(ps));
        }
        text.gap().table(table);
    }

    private Table counters() {
        List<String> headings = new ArrayList<>(List.of("Port"));
        COUNTERS_SHOWN.forEach(counter -> headings.add(">" + counter.standardName()));
        Table table = Table.withHeader(headings.toArray(String[]::new));
        for (PortTraffic port : run.ports()) {
            List<Object> cells = new ArrayList<>(List.of(port.port()));
            COUNTERS_SHOWN.forEach(counter -> cells.add(port.counter(counter)));
            table.row(cells.toArray());
        }
        return table;
    }

    private String finalRate(PortTraffic port) {
        return linkLayer.map(LinkLayer::name).orElse(port.finalRate().toString());
    }

    private String firstRate(PortTraffic port) {
        return linkLayer.map(LinkLayer::name).orElse(port.port().link().rate().toString());
    }

    private void linkJson(Json json, PortTraffic port) {
        json.put("from", port.port().toString())
                .put("to", port.port().peer().toString())
                .put("rate", firstRate(port))
                .put("final_rate", finalRate(port))
                .put("sent_bytes", port.sentBytes())
                .put("busy_ns", port.busyPs() / 1e3)
                .put("blocked_ns", port.blockedPs() / 1e3);
    }

    private void countersJson(Json json, PortTraffic port) {
        linkJson(json, port);
        json.object("counters", counters -> {
            for (PortCounter counter : PortCounter.values()) {
                counters.put(counter.name().toLowerCase(Locale.ROOT), port.counter(counter));
            }
        });
    }
}
