package org.ibtwin.health;

import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Port;

/** Breaks fabrics by hand, and checks them. */
final class Faults {
    private Faults() {}

    static List<Finding> check(Fabric fabric) {
        return Checker.check(fabric, CheckOptions.defaults()).findings();
    }

    static List<Finding> withCode(List<Finding> findings, String code) {
        return findings.stream().filter(finding -> finding.code().equals(code)).toList();
    }

    static Port port(Fabric fabric, String name) {
        return NodeLookup.of(fabric).port(name);
    }

    static NodeBuilder node(FabricBuilder copy, Port port) {
        return copy.node(port.node().index());
    }

    static Fabric withRate(Fabric fabric, String rate, String... ports) {
        FabricBuilder copy = fabric.toBuilder();
        for (String name : ports) {
            Port port = port(fabric, name);
            copy.disconnect(node(copy, port), port.number());
            connect(copy, port, port.peer(), LinkRate.parse(rate));
        }
        return copy.build();
    }

    /** Pulls the plugs from some ports, and puts each into the port at the same place of the other list. */
    static Fabric replugged(Fabric fabric, List<Port> from, List<Port> to) {
        FabricBuilder copy = fabric.toBuilder();
        from.forEach(port -> copy.disconnect(node(copy, port), port.number()));
        for (int i = 0; i < from.size(); i++) {
            connect(copy, from.get(i).peer(), to.get(i), from.get(i).link().rate());
        }
        return copy.build();
    }

    private static void connect(FabricBuilder copy, Port a, Port b, LinkRate rate) {
        copy.connect(node(copy, a), a.number(), node(copy, b), b.number(), rate);
    }
}
