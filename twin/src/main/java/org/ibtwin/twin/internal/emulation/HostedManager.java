package org.ibtwin.twin.internal.emulation;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.Port;
import org.ibtwin.manager.internal.ManagerEvent;
import org.ibtwin.manager.internal.ManagerEvent.SweepFinished;
import org.ibtwin.manager.internal.ManagerOptions;
import org.ibtwin.manager.internal.Role;
import org.ibtwin.manager.internal.SubnetManager;
import org.ibtwin.manager.internal.sa.SubnetAdministrator;
import org.ibtwin.sim.internal.Attachment;
import org.ibtwin.sim.internal.ManagementPlane;

/** Our subnet manager and its administrator, at a port of the twin and in its time. */
final class HostedManager {
    /** A subnet that is not up after this many sweeps will not be. */
    private static final int MOST_FIRST_SWEEPS = 3;

    private static final double SHARE_OF_DISCOVERY = 0.3;
    private static final double SHARE_UP_TO_ROUTES = 0.7;

    private final ManagementPlane plane;
    private final DoubleConsumer progress;
    private final Consumer<Notice> notices;
    private final Optional<Explainer> explainer;
    private final SubnetManager manager;
    private final Attachment place;
    private int sweeps;
    private Optional<SweepFinished> lastSweep = Optional.empty();

    HostedManager(ManagementPlane plane, Port port, EmulationOptions.Manager choice, Consumer<Notice> notices) {
        this.plane = plane;
        this.notices = notices;
        progress = choice.progress();
        explainer = choice.explanation().map(lines -> new Explainer(port, lines));
        ManagerOptions options = ManagerOptions.defaults()
                .withPriority(choice.priority())
                .withLmc(lmcOf(plane.subnet().fabric()));
        manager = new SubnetManager(
                choice.partitions().map(options::withPartitions).orElse(options), this::follow);
        manager.setAdministrator(new SubnetAdministrator(manager, SubnetAdministrator.DEFAULT_KEY));
        place = plane.host(port, true, manager);
    }

    /** Runs time, as fast as it goes, until the subnet is up. */
    void bringUp() {
        while (sweeps < MOST_FIRST_SWEEPS && !(isUp() && manager.isIdle())) {
            plane.runUntil(plane.nextEventPs());
        }
        if (!isUp()) {
            notices.accept(new Notice("subnet-not-up", lastSweep.orElseThrow().text()));
        }
    }

    boolean isIdle() {
        return manager.isIdle();
    }

    boolean isInCharge() {
        return manager.role() != Role.STANDBY && manager.role() != Role.NOT_ACTIVE;
    }

    List<Partition> partitions() {
        return manager.options().partitions();
    }

    void setPartitions(List<Partition> partitions) {
        manager.setPartitions(partitions);
        plane.wake(place);
    }

    EmulationStatus.Manager describe() {
        return new EmulationStatus.Manager(
                "ibtwin", place.port(), Optional.of(manager.role().toString()));
    }

    private boolean isUp() {
        return lastSweep.isPresent() && lastSweep.get().outcome() == SweepFinished.Outcome.UP;
    }

    private void follow(long nowPs, ManagerEvent event) {
        switch (event) {
            case ManagerEvent.Discovered _ -> progress.accept(SHARE_OF_DISCOVERY);
            case ManagerEvent.Routed _ -> progress.accept(SHARE_UP_TO_ROUTES);
            case ManagerEvent.Problem problem -> notices.accept(problem.notice());
            case SweepFinished end -> {
                sweeps++;
                lastSweep = Optional.of(end);
            }
            default -> {}
        }
        explainer.ifPresent(teller -> teller.tell(nowPs, event));
    }

    /** A manager has one LMC for all. With the least that any host has, each can keep its LID. */
    private static int lmcOf(Fabric fabric) {
        return fabric.hostPorts().stream()
                .filter(port -> port.lid() != 0)
                .mapToInt(Port::lmc)
                .min()
                .orElse(0);
    }
}
