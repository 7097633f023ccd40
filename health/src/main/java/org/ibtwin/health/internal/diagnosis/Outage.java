package org.ibtwin.health.internal.diagnosis;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Port;

/** Says what each link costs that the advice takes out of use, by itself and after those before it. */
final class Outage {
    /**
     * @param hosts those that lose a link, or the rest of the fabric
     * @param farEnd the end that could no longer be reached to enable it
     * @param text such as "which cuts off no host"
     */
    record Effect(List<Host> hosts, Optional<Port> farEnd, String text) {}

    private final Evidence evidence;
    private final Set<Link> out = new HashSet<>();

    Outage(Evidence evidence) {
        this.evidence = evidence;
    }

    /** Takes the ends of a cable, as far as they are known. */
    Effect add(List<Port> cable) {
        Port near = cable.getFirst();
        if (near.isLinked()) {
            Effect effect = effectOf(near.link());
            out.add(near.link());
            return effect;
        }
        List<Host> hosts = evidence.hostsOf(cable);
        String text = evidence.isLost(near)
                ? "so that the link stays down"
                : hosts.isEmpty() ? "once you know what lies behind it" : "which may cut off " + Words.some(hosts);
        return new Effect(hosts, Optional.empty(), text);
    }

    private Effect effectOf(Link link) {
        Optional<Stranding> together = Stranding.without(link, out);
        List<Port> stranded = hostPorts(together.flatMap(_ -> Stranding.without(link, Set.of())));
        List<Host> hosts = evidence.hostsOf(stranded);
        List<Host> cutOff = cutOff(stranded, Set.of());
        List<Host> cutOffTogether = cutOff(hostPorts(together), out);
        StringBuilder text = new StringBuilder("which cuts off " + (cutOff.isEmpty() ? "no host" : Words.some(cutOff)));
        if (cutOffTogether.size() > cutOff.size()) {
            text.append(" by itself, but ").append(Words.some(cutOffTogether)).append(" together with the ports above");
        } else if (cutOff.isEmpty() && !hosts.isEmpty()) {
            text.append(", but takes a link from ").append(Words.some(hosts));
        }
        if (evidence.managers().stream()
                .anyMatch(manager -> manager.isMaster() && hostPorts(together).contains(manager.port()))) {
            text.append("; the master subnet manager is behind it");
        }
        if (together.isPresent() && link.joinsSwitches()) {
            text.append("; run this and its undo on the larger side");
        }
        return new Effect(hosts, together.map(Stranding::end), text.toString());
    }

    private List<Host> cutOff(List<Port> stranded, Set<Link> alsoOut) {
        Set<Port> lost = new HashSet<>(stranded);
        return evidence.hostsOf(stranded).stream()
                .filter(host -> host.linkedPorts().stream()
                        .allMatch(port -> lost.contains(port) || alsoOut.contains(port.link())))
                .toList();
    }

    private static List<Port> hostPorts(Optional<Stranding> side) {
        return side.map(Stranding::hostPorts).orElse(List.of());
    }
}
