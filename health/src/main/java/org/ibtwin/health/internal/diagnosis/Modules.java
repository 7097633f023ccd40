package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.health.internal.diagnosis.Confidence.HIGH;
import static org.ibtwin.health.internal.diagnosis.Confidence.LOW;
import static org.ibtwin.health.internal.diagnosis.Confidence.MEDIUM;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.observed.Gauge;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.fabric.internal.observed.PortStatus;

/** Finds modules and devices that are too hot, and light that is too dim. A maker's own limit counts before ours. */
final class Modules {
    /** The top of the commercial range of case temperatures. */
    private static final double HOT_MODULE_CELSIUS = 70;

    /** Modules raise their alarm about so far above that. */
    private static final double ALARM_ABOVE_CELSIUS = 10;

    /** Chips of switches and adapters begin to protect themselves near 105. */
    private static final double HOT_CHIP_CELSIUS = 95;

    /** Near the sensitivity of short-reach receivers. */
    private static final double DIM_DBM = -8;

    private static final double DARK_DBM = -30;

    /** A lane with half the light of the brightest has dirt on its fibre. */
    private static final double LANE_SPREAD_DB = 3;

    private final Evidence evidence;
    private final Suspects suspects;

    private Modules(Evidence evidence, Suspects suspects) {
        this.evidence = evidence;
        this.suspects = suspects;
    }

    static void find(Evidence evidence, Suspects suspects) {
        Modules modules = new Modules(evidence, suspects);
        evidence.cables().forEach(modules::judge);
        evidence.nodes().forEach(modules::judgeChip);
    }

    /** Heat or dim light on a link that is already suspect is most likely why, and joins that finding. */
    private void judge(List<Port> cable) {
        List<Suspect> found = new ArrayList<>();
        for (Port end : cable) {
            PortEvidence seen = evidence.of(end);
            seen.reading().cable().ifPresent(module -> {
                judgeHeat(cable, end, module.celsius()).ifPresent(found::add);
                if (seen.reading().status().map(PortStatus::isLinkUp).orElse(true)) {
                    judgeLight(cable, seen, "sends", module.txDbm()).ifPresent(found::add);
                    judgeLight(cable, seen, "receives", module.rxDbm()).ifPresent(found::add);
                }
            });
        }
        if (found.isEmpty()) {
            return;
        }
        Suspect worst = Collections.min(found, Suspect.WORST_FIRST);
        found.stream().filter(other -> !other.equals(worst)).forEach(worst::absorb);
        Optional<Suspect> fault = suspects.faultAt(cable.getFirst());
        if (fault.isPresent() && fault.get().severity.compareTo(worst.severity) <= 0) {
            fault.get().absorb(worst);
            fault.get().steps.addFirst(worst.kind.step);
        } else {
            fault.ifPresent(worst::absorb);
            suspects.add(worst);
            cable.forEach(end -> suspects.blame(worst, end));
        }
    }

    private static Optional<Suspect> judgeHeat(List<Port> cable, Port end, Gauge gauge) {
        double celsius = gauge.max().orElse(0);
        double alarm = gauge.high().orElse(HOT_MODULE_CELSIUS + ALARM_ABOVE_CELSIUS);
        if (celsius <= Math.max(HOT_MODULE_CELSIUS, alarm - ALARM_ABOVE_CELSIUS) && celsius < alarm) {
            return Optional.empty();
        }
        String limit = gauge.high().isPresent()
                ? "its maker's limit is " + Math.round(alarm)
                : "most are made for up to " + Math.round(HOT_MODULE_CELSIUS);
        return Optional.of(
                Suspect.at(cable, Kind.OVERHEATING, celsius >= alarm ? Verdict.error(MEDIUM) : Verdict.warning(MEDIUM))
                        .saying("a module is too hot")
                        .weighing(celsius)
                        .because("the module in " + end + " is at " + Math.round(celsius) + " C, and " + limit + " C"));
    }

    private static Optional<Suspect> judgeLight(List<Port> cable, PortEvidence end, String verb, Gauge gauge) {
        // A link of two lanes leaves the module's other lanes dark, and a module does not say which are whose.
        int width = end.rate().map(LinkRate::width).orElse(gauge.values().size());
        List<Double> lanes = gauge.values().stream()
                .sorted(Comparator.reverseOrder())
                .limit(width)
                .toList();
        // No link is up in the dark, so the port has no peer, or that was off when the module was read.
        if (lanes.isEmpty() || lanes.getFirst() <= DARK_DBM) {
            return Optional.empty();
        }
        double dimmest = lanes.getLast();
        String seen = end.port() + " " + verb + " " + Words.tenths(dimmest) + " dBm on its dimmest lane, and ";
        Function<Verdict, Suspect> dim =
                verdict -> Suspect.at(cable, Kind.DIM_MODULE, verdict).weighing(-dimmest);
        if (dimmest < gauge.low().orElse(DIM_DBM)) {
            return Optional.of(
                    gauge.low().isPresent()
                            ? dim.apply(Verdict.warning(HIGH))
                                    .because(seen + "its maker's limit is "
                                            + Words.tenths(gauge.low().getAsDouble()))
                            : dim.apply(Verdict.warning(MEDIUM)).because(seen + "most need " + Words.tenths(DIM_DBM)));
        }
        return lanes.getFirst() - dimmest > LANE_SPREAD_DB
                ? Optional.of(dim.apply(Verdict.warning(LOW))
                        .because(seen + Words.tenths(lanes.getFirst()) + " on its brightest"))
                : Optional.empty();
    }

    private void judgeChip(Node node, NodeReading reading) {
        double celsius = reading.celsius().orElse(0);
        if (celsius >= HOT_CHIP_CELSIUS) {
            boolean isCritical = celsius >= HOT_CHIP_CELSIUS + ALARM_ABOVE_CELSIUS;
            suspects.add(Suspect.of(node, Kind.OVERHEATING, isCritical ? Verdict.error(HIGH) : Verdict.warning(HIGH))
                    .saying((node.isSwitch() ? "a switch" : "an adapter") + " is too hot")
                    .weighing(celsius)
                    .because("its chip is at " + Math.round(celsius) + " C"));
        }
    }
}
