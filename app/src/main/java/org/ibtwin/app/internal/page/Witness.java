package org.ibtwin.app.internal.page;

import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Json;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.trace.Trace;

/** What the map lights up, as indexes. */
public record Witness(List<Integer> nodes, List<Integer> links) {
    /** Takes ports of the fabric that is shown, or of a copy, whose links may have other indexes. */
    public static Witness of(Fabric shown, List<Port> ports) {
        List<Port> own =
                ports.stream().map(port -> shown.ports().get(port.index())).toList();
        return new Witness(
                own.stream().map(port -> port.node().index()).distinct().toList(),
                own.stream()
                        .filter(Port::isLinked)
                        .map(port -> port.link().index())
                        .distinct()
                        .toList());
    }

    public static Witness of(Fabric shown, Trace trace) {
        Stream<Port> ends = trace.hops().stream().flatMap(hop -> Stream.of(hop.out(), hop.in()));
        return of(shown, Stream.concat(Stream.of(trace.source()), ends).toList());
    }

    public static void writeAll(Json json, List<Witness> witnesses) {
        json.objects("witnesses", witnesses, (item, witness) -> witness.writeJson(item));
    }

    public void writeJson(Json json) {
        json.integers("nodes", nodes).integers("links", links);
    }
}
