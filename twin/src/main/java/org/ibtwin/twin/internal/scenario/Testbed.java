package org.ibtwin.twin.internal.scenario;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.CancellationException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.Assumption;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.ManagementPlane;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.TrafficEngines;
import org.ibtwin.sim.internal.engine.JobSetup;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.sim.internal.engine.LiveNetwork;
import org.ibtwin.sim.internal.engine.TrafficEngine;
import org.ibtwin.sim.internal.flow.Unmodelled;
import org.ibtwin.sim.internal.phy.PhysicalLayer;

/**
 * A subnet, its managers and its traffic, advancing together under timed faults. At time 0 all ports are Active, the
 * switches hold exactly the given routes, and the managers are at rest. One thread makes all calls, and the number of
 * the engine's threads changes nothing.
 */
public final class Testbed implements AutoCloseable {
    public static final long NEVER = Long.MAX_VALUE;

    /** A replay is read between slices, so this sets how fine it can be. */
    private static final int EVENTS_PER_SLICE = 3000;

    private record Appointment(long timePs, int order, Runnable action) {}

    private final Subnet subnet;
    private final ManagementPlane plane;
    private final Managers managers;
    private final Outages outages;
    private final TrafficEngine engine;
    private final PhysicalLayer physicalLayer;
    private final Journal journal = new Journal();
    private final Map<LiveJob, JobSetup> jobs = new LinkedHashMap<>();
    private final PriorityQueue<Appointment> agenda =
            new PriorityQueue<>(Comparator.comparingLong(Appointment::timePs).thenComparingInt(Appointment::order));

    /** The managers' clock is ahead by the time that they took to start. */
    private final long managersLeadPs;

    private int appointments;
    private long nowPs;

    /** Traffic may use the service levels below {@code lanes}, and those that the routes use. */
    public Testbed(Routes routes, int lanes, SimulationSettings settings, Management management) {
        TrafficEngines.requireMemory(routes, settings);
        subnet = Subnet.configured(routes);
        plane = new ManagementPlane(subnet);
        outages = new Outages(subnet);
        managers = new Managers(
                plane, routes, settings.qos().map(management::withQos).orElse(management), journal);
        managersLeadPs = plane.nowPs();
        journal.open(managersLeadPs);
        engine = TrafficEngines.open(subnet, Math.max(lanes, routes.virtualLanes()), settings);
        physicalLayer = subnet.physicalLayer(settings);
        physicalLayer.setChronicler(news -> journal.add(new Event(nowPs, Event.Kind.LINK, news)));
    }

    public Subnet subnet() {
        return subnet;
    }

    /** Returns the engine. Only the testbed may advance it. */
    public TrafficEngine engine() {
        return engine;
    }

    /** Returns the packet engine, for what only it can do, or refuses if the settings chose another. */
    public LiveNetwork network() {
        if (engine instanceof LiveNetwork packets) {
            return packets;
        }
        throw Unmodelled.refusal("single packets, which captures and queue pairs need");
    }

    /** Returns the carrier of MADs, whose clock is ahead by a fixed time. Only the testbed may advance it. */
    public ManagementPlane plane() {
        return plane;
    }

    /** Tells whether the managers have done all that they know of. */
    public boolean areManagersIdle() {
        return managers.areIdle();
    }

    public long nowPs() {
        return nowPs;
    }

    /** Starts a job now, where faults can make its ranks write to wrong addresses. */
    public LiveJob start(JobSetup setup) {
        LiveJob job = engine.start(setup, ready -> aim(ready, setup));
        jobs.put(job, setup);
        return job;
    }

    /** Returns the payload that all jobs have delivered over the fabric so far. */
    long fabricBytes() {
        return jobs.keySet().stream().mapToLong(LiveJob::fabricBytes).sum();
    }

    /** Tells whether traffic can never move again. A manager's head-of-queue lifetimes end any deadlock in time. */
    public boolean isTrafficStuck() {
        return engine.nextEventPs() == NEVER
                || (managers.areAbsent() && engine.deadlock().isPresent());
    }

    /** Has a fault strike at its time, or at the next advance if that has passed. Bad names are refused at once. */
    public void schedule(Fault fault, Targets targets) {
        FaultKind.Effect effect = targets.bind(fault);
        schedule(fault.atPs(), () -> {
            journal.add(new Event(nowPs, fault.kind().isRepair() ? Event.Kind.REPAIR : Event.Kind.FAULT, fault.what()));
            Runnable undo = effect.strike(this);
            engine.noteFault();
            followOutages();
            fault.forPs().ifPresent(forPs -> schedule(nowPs + forPs, () -> end(fault, undo)));
        });
    }

    /** Runs an action at a time, or at the next advance if that has passed. Ties run in the order of their coming. */
    public void schedule(long timePs, Runnable action) {
        agenda.add(new Appointment(Math.max(timePs, nowPs), appointments++, action));
    }

    /** Returns when something next happens, or {@link #NEVER}. With a manager, something always will. */
    public long nextEventPs() {
        return Math.max(nowPs, Math.min(engine.nextEventPs(), nextInterruptionPs()));
    }

    /**
     * Goes one slice of the way to a time: up to the next fault or MAD, and no more than a few thousand events.
     *
     * @throws CancellationException if the thread is interrupted
     */
    public void advance(long untilPs) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the simulation was interrupted");
        }
        long targetPs = Math.max(nowPs, Math.min(untilPs, nextInterruptionPs()));
        engine.advance(targetPs, EVENTS_PER_SLICE);
        // The packet engine works in windows of some nanoseconds, and may have passed the target by one.
        nowPs = Math.min(targetPs, engine.nowPs());
        physicalLayer.moveTo(engine.nowPs());
        plane.runUntil(managersLeadPs + nowPs);
        physicalLayer.runDue();
        while (!agenda.isEmpty() && agenda.element().timePs <= nowPs) {
            agenda.remove().action.run();
        }
    }

    public void runUntil(long endPs) {
        do {
            advance(endPs);
        } while (nowPs < endPs);
    }

    /** Returns the faults so far, and what the managers did about them, in order of time. */
    public List<Event> timeline() {
        return journal.eventsUpTo(nowPs);
    }

    public List<Notice> notices() {
        return journal.notices();
    }

    /** Returns what was assumed about the managers. */
    public List<Assumption> assumptions() {
        return managers.assumptions();
    }

    @Override
    public void close() {
        engine.close();
    }

    PhysicalLayer physicalLayer() {
        return physicalLayer;
    }

    Outages outages() {
        return outages;
    }

    private void end(Fault fault, Runnable undo) {
        journal.add(new Event(nowPs, Event.Kind.REPAIR, "end of " + fault.what()));
        undo.run();
        followOutages();
    }

    private void followOutages() {
        managers.follow(outages, nowPs);
        jobs.forEach(this::aim);
    }

    private void aim(LiveJob job, JobSetup setup) {
        for (int rank = 0; rank < setup.portsByRank().size(); rank++) {
            job.misaddress(
                    rank,
                    setup.portsByRank().get(rank).stream()
                            .map(Unit.Addressing::new)
                            .anyMatch(outages::isDown));
        }
    }

    private long nextInterruptionPs() {
        long managersPs = plane.nextEventPs();
        return Math.min(
                managersPs == NEVER ? NEVER : managersPs - managersLeadPs,
                Math.min(physicalLayer.nextEventPs(), agenda.isEmpty() ? NEVER : agenda.element().timePs));
    }
}
