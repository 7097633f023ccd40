package org.ibtwin.manager.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.PortStatus;
import org.ibtwin.wire.internal.ClassPortInfo;
import org.ibtwin.wire.internal.PortCounters;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.Struct;

/**
 * Reads the counters of each port of each switch, and of each cabled port of the other nodes. A port without a link is
 * read too, since its counters tell how it lost it.
 */
final class CounterSweep {
    private static final int PORTS_NAMED = 3;

    private final Requests requests;
    private final Survey survey;
    private final Map<Port, Counters.Builder> counters = new HashMap<>();
    private final Set<Port> unanswered = new HashSet<>();
    private final List<Port> unaddressable = new ArrayList<>();

    CounterSweep(Requests requests, Survey survey) {
        this.requests = requests;
        this.survey = survey;
    }

    void start() {
        List<Port> agents = survey.fabric().endPorts();
        Map<Integer, Long> owners = agents.stream().collect(Collectors.groupingBy(Port::lid, Collectors.counting()));
        requests.forEach(agents, agent -> {
            // Under a shared LID, one port's counters would pass for the other's.
            if (Lids.isValid(agent.lid(), 0) && owners.getOrDefault(agent.lid(), 0L) == 1) {
                askForOffer(agent);
            } else {
                unaddressable.add(agent);
            }
        });
    }

    List<PortReading> readings() {
        return ports().stream().map(this::reading).toList();
    }

    List<Notice> notices() {
        List<Notice> notices = new ArrayList<>();
        List<Port> silent = ports().stream().filter(unanswered::contains).toList();
        if (!silent.isEmpty()) {
            notices.add(new Notice(
                            "silent-port",
                            "counters of " + Listing.of(silent, PORTS_NAMED) + " are unknown, for want of an answer")
                    .withItems(silent));
        }
        if (!unaddressable.isEmpty()) {
            notices.add(new Notice(
                            "no-lid",
                            "counters of " + Listing.of(unaddressable, PORTS_NAMED)
                                    + " are unknown, for want of a LID of their own; does a subnet manager run?")
                    .withItems(unaddressable));
        }
        return notices;
    }

    private List<Port> ports() {
        return survey.fabric().endPorts().stream()
                .flatMap(agent -> portsOf(agent).stream())
                .toList();
    }

    private static List<Port> portsOf(Port agent) {
        List<Port> all = agent.node().ports();
        return agent.node().isSwitch() ? all.subList(1, all.size()) : List.of(agent);
    }

    /** A silent agent costs the time-outs of this one question, and not those of all its ports. */
    private void askForOffer(Port agent) {
        Consumer<Struct> onAnswer = info -> askForCounters(agent, CounterOffer.of(info));
        requests.send(Request.performance(agent.lid(), ClassPortInfo.ID, 0, onAnswer, status -> {
            if (status == Request.NO_ANSWER) {
                unanswered.addAll(portsOf(agent));
            } else {
                askForCounters(agent, CounterOffer.BASIC);
            }
        }));
    }

    private void askForCounters(Port agent, CounterOffer offer) {
        for (Port port : portsOf(agent)) {
            if (!offer.hasExtendedErrors()) {
                ask(port, offer, PortCounters.ID);
            }
            if (offer.hasExtended()) {
                ask(port, offer, PortCounters.EXTENDED_ID);
            }
        }
    }

    private void ask(Port port, CounterOffer offer, int attribute) {
        Consumer<Struct> onAnswer =
                answer -> offer.read(attribute, answer, counters.computeIfAbsent(port, _ -> Counters.builder()));
        requests.send(Request.performance(port.lid(), attribute, port.number(), onAnswer, status -> {
            // Some switches refuse to count for a port that is not in use, such as the spare half of a split one.
            if (status == Request.NO_ANSWER || port.isLinked()) {
                unanswered.add(port);
            }
        }));
    }

    private PortReading reading(Port port) {
        PortReading.Builder reading = PortReading.of(PortRef.of(port));
        if (survey.port(port).isRead()) {
            reading.status(status(survey.port(port)));
        }
        if (port.isLinked()) {
            reading.rate(port.link().rate());
        }
        if (unanswered.contains(port)) {
            reading.silent();
        }
        Counters.Builder read = counters.get(port);
        return reading.counters(read == null ? Counters.NONE : read.build()).build();
    }

    private static PortStatus status(DevicePort port) {
        boolean isDisabled = port.info().get(PortInfo.PHYSICAL_STATE) == PortInfo.PHYSICAL_DISABLED;
        return switch (port.state()) {
            case DOWN -> isDisabled ? PortStatus.DISABLED : PortStatus.DOWN;
            case INIT -> PortStatus.INITIALIZING;
            case ARMED -> PortStatus.ARMED;
            case ACTIVE -> PortStatus.ACTIVE;
        };
    }
}
