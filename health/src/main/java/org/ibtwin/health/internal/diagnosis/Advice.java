package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.health.internal.diagnosis.Confidence.LOW;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.NaturalOrder;
import org.ibtwin.fabric.internal.observed.PortReading;

/** Adds to a suspect's steps what is known of its cable, and the commands that take it out of use. */
final class Advice {
    /** Any host can choose its name. To scontrol, ALL means every node. */
    private static final Pattern PLAIN_HOST = Pattern.compile("(?!(?i:all)$)\\w[\\w-]*");

    private final Evidence evidence;
    private final Suspect suspect;
    private final List<String> steps;
    private final List<Command> commands = new ArrayList<>();

    private Advice(Evidence evidence, Suspect suspect) {
        this.evidence = evidence;
        this.suspect = suspect;
        this.steps = new ArrayList<>(suspect.steps);
    }

    static Cause on(Suspect suspect, Evidence evidence) {
        Advice advice = new Advice(evidence, suspect);
        if (suspect.isFault()) {
            advice.advise();
        }
        return new Cause(
                suspect.code,
                suspect.severity,
                suspect.confidence,
                suspect.summary,
                suspect.where,
                suspect.ports,
                suspect.evidence,
                suspect.symptoms,
                advice.steps,
                advice.commands);
    }

    private void advise() {
        switch (suspect.kind) {
            case BAD_CABLE, WORSENING_LINK, FLAPPING_LINK, DEGRADED_LINK, DIM_MODULE -> {
                nameCable();
                if (suspect.confidence != LOW) {
                    takeOutOfUse();
                }
                clearStuckCounters();
            }
            case MISSING_LINK -> {
                nameCable();
                drain(hosts(suspect.ports));
                switchEnd().ifPresent(this::query);
            }
            case OVERHEATING -> nameCable();
            case SLOW_PCIE -> drain(hosts(suspect.ports));
            default -> {}
        }
    }

    private void nameCable() {
        List<String> modules = suspect.ports.stream()
                .map(evidence::of)
                .flatMap(end -> end.reading().cable().or(() -> end.baseline().flatMap(PortReading::cable)).stream())
                .filter(cable -> !cable.serialNumber().isEmpty())
                .map(cable -> (cable.serialNumber() + " (" + (cable.vendor() + " " + cable.partNumber()).strip() + ")")
                        .replace(" ()", ""))
                .distinct()
                .toList();
        if (!modules.isEmpty()) {
            steps.add((modules.size() == 1 ? "Its serial number is " : "Its modules have the serial numbers ")
                    + String.join(" and ", modules) + ".");
        }
    }

    private void takeOutOfUse() {
        Port near = suspect.ports.getFirst();
        List<Port> stranded = near.isLinked() ? Stranding.without(near.link()) : suspect.ports;
        List<Host> hosts = hosts(stranded);
        drain(hosts);
        switchEnd()
                .ifPresent(end -> address(end).ifPresent(address -> {
                    String command = "ibportstate " + address + " " + end.number();
                    commands.add(new Command(
                            "Disable the port" + consequence(near, stranded, hosts),
                            command + " disable",
                            command + " enable"));
                }));
    }

    private String consequence(Port near, List<Port> stranded, List<Host> hosts) {
        if (!near.isLinked()) {
            return evidence.isLost(near) ? ", so that the link stays down" : ", once you know what lies behind it";
        }
        if (stranded.isEmpty()) {
            return ", which cuts off no host";
        }
        List<Host> wholly = hosts.stream()
                .filter(host -> stranded.containsAll(host.linkedPorts()))
                .toList();
        String effect = wholly.isEmpty()
                ? ", which cuts off no host, but takes a link from " + Words.some(hosts)
                : ", which cuts off " + Words.some(wholly);
        return near.link().joinsSwitches() ? effect + "; only this switch's side can undo it" : effect;
    }

    private void drain(List<Host> hosts) {
        List<String> names = hosts.stream()
                .filter(this::namesItself)
                .map(host -> host.name().replaceFirst("\\..*", ""))
                .filter(PLAIN_HOST.asMatchPredicate())
                .sorted(NaturalOrder::compare)
                .toList();
        if (!names.isEmpty()) {
            String list = HostList.compress(names);
            String update = "scontrol update NodeName=" + (list.contains("[") ? "'" + list + "'" : list);
            commands.add(new Command(
                    "Keep new jobs off " + list,
                    update + " State=DRAIN Reason='InfiniBand: " + suspect.code + "'",
                    update + " State=RESUME"));
        }
    }

    /** Where a tool prints no host, a reader guesses it from the name of the file. */
    private boolean namesItself(Host host) {
        return host.isNamed()
                && host.adapters().stream()
                        .flatMap(adapter -> adapter.ports().stream())
                        .anyMatch(port -> !evidence.of(port)
                                        .reading()
                                        .port()
                                        .node()
                                        .description()
                                        .isBlank()
                                || port.isLinked());
    }

    private void query(Port end) {
        address(end)
                .ifPresent(address -> commands.add(new Command(
                        "See whether the port is disabled", "ibportstate " + address + " " + end.number(), "")));
    }

    private void clearStuckCounters() {
        for (Port end : suspect.ports) {
            if (BadCables.COUNTERS.stream().anyMatch(evidence.of(end)::isStuck)) {
                address(end)
                        .ifPresent(address -> commands.addFirst(new Command(
                                "Clear the counters of " + end + ", for good",
                                "perfquery -R " + address + " " + end.number(),
                                "")));
            }
        }
    }

    /** A port that is disabled at the adapter can no longer be reached to enable it. */
    private Optional<Port> switchEnd() {
        return suspect.ports.stream()
                .filter(port -> port.node().isSwitch() && !evidence.isGone(port.node()))
                .findFirst();
    }

    /** A GUID still means the same node when the command is run, which a LID may not. */
    private static Optional<String> address(Port port) {
        if (port.node().guidOrigin() != GuidOrigin.NAME
                && (port.guid() != 0 || port.node().isSwitch())) {
            return Optional.of("-G "
                    + Guids.format(port.guid() != 0 ? port.guid() : port.node().guid()));
        }
        return Lids.isValid(port.lid(), 0) ? Optional.of(Integer.toString(port.lid())) : Optional.empty();
    }

    private List<Host> hosts(List<Port> ports) {
        return ports.stream()
                .flatMap(port -> evidence.hostOf(port.node()).stream())
                .distinct()
                .toList();
    }
}
