package org.ibtwin.twin.internal.sm;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.ibtwin.bridge.internal.umad.LocalPort;
import org.ibtwin.bridge.internal.umad.PortChoice;
import org.ibtwin.bridge.internal.umad.UmadPort;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Notice;
import org.ibtwin.manager.internal.ManagerEvent;
import org.ibtwin.manager.internal.ManagerEvent.SweepFinished;
import org.ibtwin.manager.internal.ManagerOptions;
import org.ibtwin.manager.internal.SubnetManager;
import org.ibtwin.manager.internal.sa.SubnetAdministrator;

/** A subnet manager at a port of this machine. A dry run takes no IsSM role and writes no file. */
public final class SmRun implements AutoCloseable {
    /** A single run gives a subnet that is changing this many sweeps to settle. */
    private static final int MOST_SWEEPS_OF_SINGLE_RUN = 3;

    private final SmSettings settings;
    private final UmadPort port;
    private final LidFile lidFile;
    private final Consumer<ManagerEvent> listener;
    private Set<Long> switchGuids = Set.of();
    private Optional<SweepFinished> lastSweep = Optional.empty();
    private int sweeps;
    private volatile boolean stopping;

    /** @param stateFolder by default one for this port within the user's state folder */
    public SmRun(SmSettings settings, PortChoice choice, Optional<Path> stateFolder, Consumer<ManagerEvent> listener) {
        ManagerOptions options = settings.options();
        this.settings = settings;
        this.listener = listener;
        this.port = UmadPort.open(
                choice, options.dryRun() ? UmadPort.Role.READER : UmadPort.Role.MANAGER, options.timeout());
        this.lidFile = new LidFile(stateFolder.orElseGet(() ->
                StateFolder.ofUser().resolve("sm-" + Guids.format(port.port().guid()))));
    }

    public LocalPort port() {
        return port.port();
    }

    /** Sweeps until the subnet is up or it is plain that it will not be. */
    public void sweepOnce() {
        new MadLoop(port, newManager()).runUntil(() -> stopping || hasVerdict());
    }

    /** Manages until stopped. When one manager's clock runs out, another takes over, and keeps LIDs and routes. */
    public void serve() {
        while (!stopping) {
            new MadLoop(port, newManager()).runUntil(() -> stopping);
        }
    }

    /** Any thread may ask. */
    public void stop() {
        stopping = true;
    }

    @Override
    public void close() {
        port.close();
    }

    private boolean hasVerdict() {
        return lastSweep.isPresent()
                && (lastSweep.get().outcome() != SweepFinished.Outcome.INCOMPLETE
                        || settings.options().dryRun()
                        || sweeps >= MOST_SWEEPS_OF_SINGLE_RUN);
    }

    private SubnetManager newManager() {
        ManagerOptions options = settings.optionsFor(port()).withSavedLids(lidFile.read());
        SubnetManager manager = new SubnetManager(options, (_, event) -> follow(event));
        manager.setAdministrator(new SubnetAdministrator(manager, settings.administratorKey()));
        return manager;
    }

    private void follow(ManagerEvent event) {
        switch (event) {
            case ManagerEvent.Discovered found -> learnSwitches(found.fabric());
            case ManagerEvent.LidsChanged change -> save(change);
            case SweepFinished end -> {
                lastSweep = Optional.of(end);
                sweeps++;
            }
            default -> {}
        }
        listener.accept(event);
    }

    private void learnSwitches(Fabric fabric) {
        boolean isFirst = switchGuids.isEmpty();
        switchGuids =
                fabric.switches().stream().map(node -> node.port(0).guid()).collect(Collectors.toSet());
        if (isFirst) {
            UnknownRoots.notice(settings.options().rootGuids(), switchGuids).ifPresent(this::note);
        }
    }

    /** A full disk must not leave the subnet without its manager. */
    private void save(ManagerEvent.LidsChanged change) {
        int adapterLids = 1 << settings.options().lmc();
        try {
            lidFile.write(change.lids(), guid -> switchGuids.contains(guid) ? 1 : adapterLids);
        } catch (IOException e) {
            note(new Notice(
                    "lids-not-saved",
                    lidFile.path() + ": cannot write it, so ports may get other LIDs after a power cut;"
                            + " choose a state folder that you can write to and that has room"));
        }
    }

    private void note(Notice notice) {
        listener.accept(new ManagerEvent.Problem(notice));
    }
}
