package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.health.internal.diagnosis.Confidence.HIGH;
import static org.ibtwin.health.internal.diagnosis.Confidence.LOW;
import static org.ibtwin.health.internal.diagnosis.Confidence.MEDIUM;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortStatus;

/** Finds the links, hosts and switches that are gone since the baseline, and the ports that say they are down. */
final class LostLinks {
    private final Evidence evidence;
    private final Suspects suspects;
    private final Map<String, List<List<Port>>> byAbsentMachine = new LinkedHashMap<>();

    private final List<Port> unmanaged = new ArrayList<>();
    private final List<Port> uncabled = new ArrayList<>();

    private LostLinks(Evidence evidence, Suspects suspects) {
        this.evidence = evidence;
        this.suspects = suspects;
    }

    static void find(Evidence evidence, Suspects suspects) {
        LostLinks lost = new LostLinks(evidence, suspects);
        lost.reportEthernet();
        evidence.lostCables().forEach(lost::sort);
        lost.byAbsentMachine.values().forEach(lost::reportMachine);
        evidence.cables().stream()
                .filter(cable -> !evidence.isLost(cable.getFirst()))
                .forEach(lost::judgeStatus);
        lost.reportUnmanaged();
        lost.reportUncabled();
    }

    private void sort(List<Port> cable) {
        if (cable.stream().map(evidence::of).anyMatch(PortEvidence::isDisabled)) {
            judgeStatus(cable);
            return;
        }
        List<Port> absent =
                cable.stream().filter(end -> evidence.isGone(end.node())).toList();
        if (absent.isEmpty()) {
            suspects.add(gone(cable, HIGH));
        }
        // A host behind a lost switch is not to blame.
        absent.stream()
                .filter(end -> end.node().isSwitch() || absent.size() == 1)
                .forEach(end -> byAbsentMachine
                        .computeIfAbsent(evidence.machineName(end.node()), _ -> new ArrayList<>())
                        .add(cable.getFirst().equals(end) ? cable : cable.reversed()));
    }

    /** Each cable starts at the absent node. */
    private void reportMachine(List<List<Port>> cables) {
        Node node = cables.getFirst().getFirst().node();
        if (node.isSwitch()) {
            reportSwitch(node, cables);
        } else if (evidence.machinePorts(node).size() > cables.size()) {
            cables.forEach(
                    cable -> suspects.add(gone(cable.reversed(), HIGH).because("the host is up, on its other links")));
        } else if (cables.size() == 1) {
            suspects.add(gone(cables.getFirst().reversed(), MEDIUM)
                    .because("it was the host's only link, so the host may just be off"));
        } else {
            List<Port> ports = cables.stream().map(List::getLast).toList();
            Suspect host = new Suspect(Kind.MISSING_NODE, Verdict.error(MEDIUM), evidence.machineName(node), ports)
                    .saying("a host is gone")
                    .because("all its links are down, at " + Words.some(ports));
            answerFor(host, cables);
        }
    }

    private void reportSwitch(Node node, List<List<Port>> cables) {
        List<Port> peers = cables.stream().map(List::getLast).toList();
        List<Port> present =
                peers.stream().filter(port -> !evidence.isGone(port.node())).toList();
        Confidence confidence = present.isEmpty() ? LOW : HIGH;
        List<Port> ports =
                Stream.concat(Stream.of(node.port(0)), present.stream()).toList();
        Suspect suspect = new Suspect(Kind.MISSING_NODE, Verdict.error(confidence), node.name(), ports)
                .weighing(peers.size())
                .because(
                        present.isEmpty()
                                ? "all its neighbours are gone too, so it may only be cut off"
                                : "at the baseline it was cabled to " + Words.some(present) + ", which are down"
                                        + evidence.lostSince(present.getFirst()));
        List<Node> behind = peers.stream()
                .map(Port::node)
                .filter(peer -> peer.kind() == NodeKind.ADAPTER)
                .distinct()
                .toList();
        if (!behind.isEmpty()) {
            suspect.symptoms.add("the loss of " + Words.some(behind));
        }
        answerFor(suspect, cables);
    }

    private void answerFor(Suspect suspect, List<List<Port>> cables) {
        suspects.add(suspect);
        cables.forEach(cable -> cable.forEach(end -> suspects.blame(suspect, end)));
    }

    private Suspect gone(List<Port> cable, Confidence confidence) {
        return Suspect.at(cable, Kind.MISSING_LINK, Verdict.error(confidence))
                .because(cable.getFirst() + " is down" + evidence.lostSince(cable.getFirst())
                        + ", and at the baseline led to " + cable.getLast());
    }

    private void reportEthernet() {
        List<PortEvidence> apart = new ArrayList<>();
        for (PortEvidence seen : evidence.ethernetPorts()) {
            if (evidence.peer(seen.port()).isEmpty()) {
                apart.add(seen);
            } else {
                suspects.add(Suspect.at(evidence.ends(seen.port()), Kind.MISSING_LINK, Verdict.error(HIGH))
                        .because(seen.port() + " is in Ethernet mode now")
                        .advising("Set its LINK_TYPE back to IB with mlxconfig, and restart the host."));
            }
        }
        if (!apart.isEmpty()) {
            suspects.add(ethernet(apart));
        }
    }

    private static Suspect ethernet(List<PortEvidence> apart) {
        List<Port> ports = apart.stream().map(PortEvidence::port).toList();
        List<Port> down = apart.stream()
                .filter(seen -> seen.reading()
                        .status()
                        .filter(status -> !status.isLinkUp())
                        .isPresent())
                .map(PortEvidence::port)
                .toList();
        Suspect suspect = new Suspect(Kind.ETHERNET_PORT, Verdict.info(HIGH), Words.some(ports), ports)
                .because("the link layer is Ethernet, so the counters were not judged");
        return down.isEmpty() ? suspect : suspect.because("the link is down at " + Words.some(down));
    }

    /** The peer of a disabled port is down too, and says less. */
    private void judgeStatus(List<Port> cable) {
        for (Port end : evidence.of(cable.getLast()).isDisabled() ? cable.reversed() : cable) {
            PortReading reading = evidence.of(end).reading();
            PortStatus status = reading.status().orElse(PortStatus.ACTIVE);
            if (status == PortStatus.ACTIVE) {
                continue;
            }
            String seen = end + " is " + status.name().toLowerCase(Locale.ROOT);
            if (status == PortStatus.DISABLED && cable.size() == 2) {
                suspects.add(Suspect.at(cable, Kind.MISSING_LINK, Verdict.warning(HIGH))
                        .saying("a port is disabled")
                        .because(seen)
                        .advising("Nothing, if that is meant."));
                return;
            } else if (!status.isLinkUp() && cable.size() == 2) {
                suspects.add(Suspect.at(cable, Kind.MISSING_LINK, Verdict.error(HIGH))
                        .because(seen));
            } else if (status.isLinkUp()) {
                unmanaged.add(end);
                return;
            } else if (!end.node().isSwitch()) {
                uncabled.add(end);
            }
        }
    }

    /** One manager serves all ports, so they are one cause. */
    private void reportUnmanaged() {
        if (unmanaged.isEmpty()) {
            return;
        }
        long up = evidence.cables().stream()
                .filter(cable -> evidence.rate(cable.getFirst()).isPresent())
                .count();
        Verdict verdict = 2L * unmanaged.size() > up ? Verdict.error(HIGH) : Verdict.warning(HIGH);
        List<Port> ends =
                unmanaged.stream().flatMap(port -> evidence.ends(port).stream()).toList();
        suspects.add(new Suspect(
                        Kind.INACTIVE_LINK,
                        verdict,
                        unmanaged.size() == 1 ? Words.place(ends) : Words.some(unmanaged),
                        ends)
                .because("the state is Initialize or Armed on " + Listing.count(unmanaged.size(), "link")));
    }

    /** Many adapters have a port that was never cabled. */
    private void reportUncabled() {
        if (!uncabled.isEmpty()) {
            suspects.add(new Suspect(Kind.PORT_DOWN, Verdict.info(LOW), Words.some(uncabled), uncabled)
                    .because(Listing.count(uncabled.size(), "port")
                            + " of hosts had no link, and no dump shows a cable there"));
        }
    }
}
