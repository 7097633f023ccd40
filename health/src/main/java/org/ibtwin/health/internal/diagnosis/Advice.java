package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.Severity.ERROR;
import static org.ibtwin.health.internal.diagnosis.Confidence.HIGH;
import static org.ibtwin.health.internal.diagnosis.Confidence.LOW;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.NaturalOrder;
import org.ibtwin.fabric.internal.observed.PortReading;

/** Adds to a suspect's steps what is known of its cable, and the commands that take it out of use. */
final class Advice {
    /** Any host can choose its name. To scontrol, ALL means every node. */
    private static final Pattern PLAIN_HOST = Pattern.compile("(?!(?i:all)$)\\w[\\w-]*");

    private static final List<PortCounter> LINK_COUNTERS = Stream.concat(
                    BadCables.COUNTERS.stream(), Stream.of(PortCounter.LINK_DOWNED))
            .toList();

    private final Evidence evidence;
    private final Outage outage;
    private final Suspect suspect;
    private final List<String> steps;
    private final List<Command> commands = new ArrayList<>();

    private Advice(Evidence evidence, Outage outage, Suspect suspect) {
        this.outage = outage;
        this.evidence = evidence;
        this.suspect = suspect;
        this.steps = new ArrayList<>(suspect.steps);
    }

    /** Takes the suspects in the order in which they are shown, and so acted on. */
    static List<Cause> on(List<Suspect> suspects, Evidence evidence) {
        Outage outage = new Outage(evidence);
        List<Cause> causes = new ArrayList<>();
        suspects.forEach(suspect -> causes.add(on(suspect, evidence, outage)));
        return causes;
    }

    private static Cause on(Suspect suspect, Evidence evidence, Outage outage) {
        Advice advice = new Advice(evidence, outage, suspect);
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
            case BAD_CABLE, WORSENING_LINK, FLAPPING_LINK, DEGRADED_LINK -> {
                if (suspect.ports.getFirst().number() == 0) {
                    readEachPort(suspect.ports.getFirst());
                } else {
                    adviseOnCable();
                }
            }
            case MISSING_LINK -> {
                nameCable();
                drain(evidence.hostsOf(suspect.ports));
                switchEnd(Optional.empty()).ifPresent(end -> {
                    if (evidence.of(end).isDisabled()) {
                        setState(end, "Enable the port, once its cable is mended", "enable", "disable");
                    } else {
                        setState(end, "See whether the port is disabled", "query", "");
                    }
                });
            }
            case OVERHEATING, DIM_MODULE -> nameCable();
            case SLOW_PCIE -> drain(suspect.severity == ERROR ? evidence.hostsOf(suspect.ports) : List.of());
            default -> {}
        }
    }

    private void adviseOnCable() {
        List<PortEvidence> ends = suspect.ports.stream().map(evidence::of).toList();
        if (ends.stream().anyMatch(Advice::hasStuckCounter)) {
            String step =
                    "A saturated counter shows nothing more. Clear it and read again, to see whether it still rises.";
            steps.add(suspect.confidence == HIGH ? steps.size() : 0, step);
        } else if (restsOnOldCounts(ends)) {
            steps.addFirst("These counts are of unknown age. Read them again first, to see that they still rise.");
        }
        nameCable();
        clearStuckCounters();
        if (suspect.kind == Kind.DEGRADED_LINK && suspect.confidence != LOW) {
            switchEnd(Optional.empty())
                    .ifPresent(end -> setState(
                            end, "Have the link train again, which takes it down for some seconds", "reset", ""));
        }
        // A link that dropped once, or counts a few errors, does less harm than its loss would.
        if ((suspect.severity == ERROR || suspect.confidence == HIGH)
                && ends.stream().noneMatch(PortEvidence::isDisabled)) {
            takeOutOfUse();
        }
    }

    private boolean restsOnOldCounts(List<PortEvidence> ends) {
        return suspect.confidence != HIGH
                && suspect.kind != Kind.DEGRADED_LINK
                && ends.stream().noneMatch(PortEvidence::isWatched)
                && ends.stream().anyMatch(end -> end.describe(LINK_COUNTERS).isPresent());
    }

    private static boolean hasStuckCounter(PortEvidence end) {
        return LINK_COUNTERS.stream().anyMatch(end::isStuck);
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
        Outage.Effect effect = outage.add(suspect.ports);
        drain(effect.hosts());
        switchEnd(effect.farEnd())
                .ifPresent(end -> setState(end, "Disable the port, " + effect.text(), "disable", "enable"));
    }

    private void setState(Port end, String purpose, String operation, String undo) {
        address(end)
                .map(address -> "ibportstate " + address + " " + end.number() + " ")
                .ifPresent(command ->
                        commands.add(new Command(purpose, command + operation, undo.isEmpty() ? "" : command + undo)));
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
                        .anyMatch(port -> port.isLinked() || evidence.isDescribed(port));
    }

    private void readEachPort(Port ofNode) {
        address(ofNode)
                .ifPresent(
                        address -> commands.add(new Command("Read each port", "perfquery -l " + address + " 255", "")));
    }

    private void clearStuckCounters() {
        for (Port end : suspect.ports) {
            if (hasStuckCounter(evidence.of(end))) {
                address(end)
                        .ifPresent(address -> commands.add(new Command(
                                "Clear the counters of " + end + ", which cannot be undone",
                                "perfquery -R " + address + " " + end.number(),
                                "")));
            }
        }
    }

    /** A port that is disabled at an adapter, or on the side that is cut off, can no longer be reached to enable it. */
    private Optional<Port> switchEnd(Optional<Port> cutOff) {
        return suspect.ports.stream()
                .filter(port ->
                        port.node().isSwitch() && !evidence.isGone(port.node()) && !cutOff.equals(Optional.of(port)))
                .min(Comparator.comparing(port -> !evidence.of(port).isDisabled()));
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
}
