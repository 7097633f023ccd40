package org.ibtwin.health.internal.diagnosis;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.health.internal.history.LinkEvent;

/** Which ports belong together: by the fabric's links, by those that it had at the baseline, and by what ports report. */
final class Cabling {
    private final Optional<Fabric> baseline;
    private final Atlas atlas;
    private final Map<Port, Port> otherPeers = new HashMap<>();
    private final Map<Port, LinkRate> formerRates = new HashMap<>();
    private final Map<Port, Instant> lostAt = new HashMap<>();
    private final List<List<Port>> lost = new ArrayList<>();

    Cabling(Optional<Fabric> baseline, Atlas atlas) {
        this.baseline = baseline;
        this.atlas = atlas;
        baseline.stream()
                .flatMap(former -> former.links().stream())
                .filter(Link::isCable)
                .forEach(this::follow);
    }

    /** A cable with an end that leads elsewhere now was moved, or its device replaced. */
    private void follow(Link former) {
        Port a = atlas.today(former.a());
        Port b = atlas.today(former.b());
        if (isFree(a) && isFree(b)) {
            join(a, b);
            lost.add(ends(a));
        }
        if (peer(a).equals(Optional.of(b))) {
            List.of(a, b).forEach(end -> formerRates.put(end, former.rate()));
        }
    }

    /** Takes a port's word for its peer, unless a dump has the say. */
    void join(Port a, Port b) {
        if (isFree(a) && isFree(b) && !a.equals(b)) {
            otherPeers.put(a, b);
            otherPeers.put(b, a);
        }
    }

    /** Learns when links went down. */
    void date(List<LinkEvent> events) {
        events.stream()
                .filter(event -> !event.isUp())
                .forEach(event -> Stream.of(event.a(), event.b())
                        .flatMap(end -> atlas.known(end).stream())
                        .forEach(port -> lostAt.put(port, event.time())));
    }

    /** Returns the time of the first snapshot that lacked the link at a port. */
    Optional<Instant> lostAt(Port port) {
        return Optional.ofNullable(lostAt.get(port));
    }

    private boolean isFree(Port port) {
        return (!port.isLinked() || isGone(port.node())) && !otherPeers.containsKey(port);
    }

    /** Tells whether only the baseline has this node. */
    boolean isGone(Node node) {
        return baseline.filter(former -> Evidence.has(former, node)).isPresent();
    }

    Optional<Port> peer(Port port) {
        return port.isLinked() && !isGone(port.node())
                ? Optional.of(port.peer())
                : Optional.ofNullable(otherPeers.get(port));
    }

    /** Returns the port, and its peer if that is known. Both give one list, with a switch first. */
    List<Port> ends(Port port) {
        return Stream.concat(Stream.of(port), peer(port).stream())
                .sorted(Comparator.comparing((Port end) -> !end.node().isSwitch())
                        .thenComparing(end -> isGone(end.node()))
                        .thenComparingInt(Port::index))
                .toList();
    }

    /** Returns the ends of each cable that the baseline has and the fabric lacks. */
    List<List<Port>> lost() {
        return lost;
    }

    boolean isLost(Port port) {
        return formerRates.containsKey(port) && otherPeers.containsKey(port);
    }

    /** Returns the best rate that a dump shows for the link at a port. */
    Optional<LinkRate> bestRate(Port port) {
        return Stream.concat(
                        Stream.ofNullable(formerRates.get(port)),
                        port.isLinked() ? Stream.of(port.link().rate()) : Stream.empty())
                .max(Comparator.naturalOrder());
    }
}
