package org.ibtwin.twin.internal;

import static org.ibtwin.fabric.Severity.INFO;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.Fec;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricFormat;
import org.ibtwin.health.internal.diagnosis.Cause;
import org.ibtwin.health.internal.diagnosis.Diagnosis;
import org.ibtwin.health.internal.diagnosis.Evidence;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.phy.LinkPhys;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.RoutedFabricOptions;

/** What the worst cables of a diagnosis cost a job, each by itself, and what disabling them would cost instead. */
public final class CableCosts {
    private static final int MOST_CABLES = 5;
    private static final int BISECTIONS = 40;

    /**
     * Slowdowns are the job's time over its time with all cables sound, or {@link JobCosts#STOPS}.
     *
     * @param asItIs absent if the evidence does not give the size of the fault
     * @param disabled absent if the link is down already
     * @param remark what the figures do not show, or ""
     * @param reroutedPs the time with all cables sound and fresh routes, if the others are on the fabric's own tables. Those may
     *     go round the cable, and then hide what mending it gains.
     */
    public record Cost(
            long soundPs, OptionalDouble asItIs, OptionalDouble disabled, String remark, OptionalLong reroutedPs) {}

    private final Evidence evidence;
    private final Job job;
    private final SimulationSettings settings;
    private final WhatIf study;
    private final boolean hasOwnTables;
    private final RunNotices notices = new RunNotices();
    private final Map<SimulationEngine, Long> reroutedTimesPs = new EnumMap<>(SimulationEngine.class);
    private final Map<SimulationEngine, JobResult> soundRuns = new EnumMap<>(SimulationEngine.class);

    private CableCosts(Evidence evidence, RoutedFabric sound, Job job, SimulationSettings settings) {
        this.evidence = evidence;
        this.job = job;
        this.settings = settings;
        this.study = new WhatIf(sound);
        this.hasOwnTables = sound.engine().isEmpty();
    }

    /**
     * Runs the job for each of the first causes that lie in one cable.
     *
     * @param router routes the fabric with all such cables mended
     * @param notices hears those of the runs, and if the tables had to be repaired
     * @throws InputException if the cabling is unknown
     */
    public static Map<Cause, Cost> of(
            Diagnosis diagnosis,
            Evidence evidence,
            Function<Fabric, RoutedFabric> router,
            Job job,
            SimulationSettings settings,
            Consumer<Notice> notices) {
        Fabric fabric = evidence.fabric()
                .orElseThrow(() -> new InputException("a job needs the cabling; add what ibnetdiscover prints"));
        List<Cause> causes = diagnosis.causes().stream()
                .filter(cause -> cause.severity() != INFO && cause.isOfCable())
                .filter(cause -> cause.ports().stream().allMatch(end -> Evidence.has(fabric, end.node())))
                .filter(cause -> soundRate(cause, evidence).isPresent())
                .toList();
        RoutedFabric sound = router.apply(mended(evidence.measuredFabric().orElseThrow(), causes, evidence));
        CableCosts costs = new CableCosts(evidence, sound, job, settings);
        Map<Cause, Cost> found = costs.costsOf(causes.subList(0, Math.min(MOST_CABLES, causes.size())));
        costs.notices.all().forEach(notices);
        return found;
    }

    private Map<Cause, Cost> costsOf(List<Cause> causes) {
        notices.add(study.noticesOfTables());
        Map<Cause, Cost> found = new LinkedHashMap<>();
        if (causes.isEmpty()) {
            giveNoCosts("no finding lies in one cable, so the job was not run");
        } else if (!sound(settings.engine()).isComplete()) {
            giveNoCosts("the job fails even with all cables sound; simulate tells more");
        } else {
            causes.forEach(cause -> found.put(cause, costOf(cause)));
        }
        return found;
    }

    private void giveNoCosts(String why) {
        notices.add(List.of(new Notice("no-job-costs", why)));
    }

    /** The times that are compared come from one engine. */
    private Cost cost(SimulationEngine engine, OptionalDouble asItIs, OptionalDouble disabled, String remark) {
        OptionalLong rerouted = hasOwnTables
                ? OptionalLong.of(reroutedTimesPs.computeIfAbsent(engine, this::reroutedPs))
                : OptionalLong.empty();
        return new Cost(sound(engine).completionPs(), asItIs, disabled, remark, rerouted);
    }

    private long reroutedPs(SimulationEngine engine) {
        FabricFile mended = new FabricFile(study.fabric(), FabricFormat.IBNETDISCOVER, List.of(), List.of());
        RoutedFabric fresh = RoutedFabric.of(mended, RoutedFabricOptions.defaults(), job);
        return job.run(fresh, settings.withEngine(engine)).completionPs();
    }

    /** Cables keep their make and slots their speed, but no signal is poor. */
    private static Fabric mended(Fabric fabric, List<Cause> causes, Evidence evidence) {
        FabricBuilder copy = fabric.toBuilder();
        for (Link link : fabric.links()) {
            copy.measured(copy.node(link.a().node().index()), link.a().number(), makeAt(link.a()));
        }
        for (Cause cause : causes) {
            Port end = fabric.ports().get(cause.ports().getFirst().index());
            recable(
                    copy,
                    end,
                    cause.ports().getLast(),
                    soundRate(cause, evidence).orElseThrow());
        }
        return copy.build();
    }

    private static LinkSpec makeAt(Port end) {
        LinkSpec measured = end.isLinked() ? end.link().measured() : LinkSpec.defaults();
        return measured.fec().map(measured.cableOnly()::withFec).orElse(measured.cableOnly());
    }

    /** With no baseline, a degraded link is taken to be as fast as the fastest link that both its nodes have. */
    private static Optional<LinkRate> soundRate(Cause cause, Evidence evidence) {
        Port end = cause.ports().getFirst();
        if (!cause.isDegraded()) {
            return evidence.betterRate(end).or(() -> evidence.rate(end));
        }
        return evidence.betterRate(end)
                .or(() -> end.node().linkedPorts().stream()
                        .filter(like ->
                                like.link().joinsSwitches() == end.link().joinsSwitches())
                        .map(like -> like.link().rate())
                        .max(Comparator.naturalOrder()));
    }

    private static FabricBuilder recable(FabricBuilder fabric, Port a, Port b, LinkRate rate) {
        NodeBuilder near = fabric.node(a.node().index());
        return fabric.disconnect(near, a.number())
                .connect(near, a.number(), fabric.node(b.node().index()), b.number(), rate)
                .measured(near, a.number(), makeAt(a));
    }

    private Cost costOf(Cause cause) {
        Port end = cause.ports().getFirst();
        Link link = study.fabric().ports().get(end.index()).link();
        JobResult sound = sound(settings.engine());
        boolean isUsed = new JobTraffic(sound).bytesOver(link) > 0;
        OptionalDouble disabled = OptionalDouble.of(without(link, isUsed));
        if (!end.isLinked()) {
            return cost(settings.engine(), disabled, OptionalDouble.empty(), "");
        }
        if (!isUsed) {
            return cost(settings.engine(), OptionalDouble.of(1), disabled, "the job's routes avoid this link");
        }
        LinkRate rate = evidence.rate(end).orElseThrow();
        double ber = cause.ports().stream()
                .mapToDouble(port -> evidence.bitErrorRate(port).orElse(0))
                .max()
                .orElse(0);
        if (cause.isFlapping()) {
            String stall = "each drop stalls it for at least " + Quantities.formatPicoseconds(settings.ackTimeoutPs());
            return cost(settings.engine(), OptionalDouble.empty(), disabled, stall);
        }
        if (ber == 0 && rate.equals(link.rate())) {
            String unknown = "its error rate is unknown; two readings with their times, or mlxlink, would give it";
            return cost(settings.engine(), OptionalDouble.empty(), disabled, unknown);
        }
        return withFault(link, rate, ber, disabled);
    }

    private double without(Link link, boolean isUsed) {
        Failure failure = Failure.of(link);
        JobResult sound = sound(settings.engine());
        if (!link.joinsSwitches() || !study.outcomeOf(failure).cost().cutOff().isEmpty()) {
            return isUsed ? JobCosts.STOPS : 1; // Nothing else leads there.
        }
        return JobCosts.slowdownAfter(study, failure, job, settings, sound);
    }

    /** Only the packet engine has bit errors. */
    private Cost withFault(Link link, LinkRate rate, double ber, OptionalDouble disabled) {
        SimulationEngine engine = ber > 0 ? SimulationEngine.PACKET : settings.engine();
        Fabric faulty =
                recable(study.fabric().toBuilder(), link.a(), link.b(), rate).build();
        SimulationSettings asked = settings.withEngine(engine);
        if (ber > 0) {
            Fec fec = new LinkPhys(faulty, asked.cabling())
                    .of(faulty.ports().get(link.a().index()).link())
                    .fec();
            String name = Guids.format(link.a().node().guid()) + ":" + link.a().number();
            asked = asked.withCabling(
                    asked.cabling().withLink(name, LinkSpec.defaults().withRawBer(rawBer(fec, ber))));
        }
        JobResult run = noted(study.runOn(faulty, job, asked));
        if (ber > 0 && run.isComplete() && run.simulation().retransmittedPackets() == 0) {
            // A real job repeats this one for hours, so a run that met no error says nothing of the cost.
            String unmet = "this run lost no packet to the errors, which come about every "
                    + Quantities.formatPicoseconds(Math.round(1e3 / (ber * rate.dataGbps())));
            return cost(engine, OptionalDouble.empty(), disabled, unmet);
        }
        String remark = ber == 0
                ? ""
                : "at a bit error rate of " + Quantities.formatErrorRate(ber) + ", this run sent "
                        + Listing.count(run.simulation().retransmittedPackets(), "packet") + " again";
        return cost(engine, OptionalDouble.of(slowdown(run, sound(engine))), disabled, remark);
    }

    /** Returns the raw rate of bit errors at which a code leaves so many errors for each bit. */
    public static double rawBer(Fec fec, double remainingBer) {
        double low = Math.log(remainingBer);
        double high = Math.log(0.5);
        for (int step = 0; step < BISECTIONS; step++) {
            double middle = (low + high) / 2;
            if (fec.codewordLoss(Math.exp(middle), 1) / fec.messageBits() < remainingBer) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return Math.exp(low);
    }

    private JobResult sound(SimulationEngine engine) {
        return soundRuns.computeIfAbsent(engine, _ -> noted(study.runIntact(job, settings.withEngine(engine))));
    }

    private JobResult noted(JobResult run) {
        notices.add(run.notices());
        return run;
    }

    private static double slowdown(JobResult run, JobResult sound) {
        return run.isComplete() ? (double) run.completionPs() / sound.completionPs() : JobCosts.STOPS;
    }
}
