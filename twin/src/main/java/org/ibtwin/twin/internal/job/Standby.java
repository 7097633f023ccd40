package org.ibtwin.twin.internal.job;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobPlan;
import org.ibtwin.workload.internal.Storage;

/**
 * Finds what is left of a job once some ports are cut off. Ranks keep their places and their roles. As with a scheduler,
 * idle hosts stand in for those that are hit, and a job that finds none shrinks if it can.
 */
public final class Standby {
    /**
     * A job, and the ports to run it on.
     *
     * @param ranksLeftOut how many fewer it has than before
     * @param ranksMoved how many are on ports that were idle
     */
    public record Survivors(Job job, List<Port> ports, int ranksLeftOut, int ranksMoved) {}

    private final Job job;
    private final Fabric fabric;
    private final List<Port> available;
    private final SimulationSettings settings;
    private final JobPlan usual;
    private final Set<Port> used;

    public Standby(Job job, Fabric fabric, List<Port> available, SimulationSettings settings) {
        this.job = job;
        this.fabric = fabric;
        this.available = available;
        this.settings = settings;
        usual = job.plan(fabric, available, settings);
        used = new HashSet<>(usual.rankPorts());
    }

    /** Refuses if the job cannot run on what is left. */
    public Survivors without(Set<Port> cutOff) {
        if (usual.workload() instanceof Watched watched && watched.workload() instanceof Storage storage) {
            return withSameServers(storage, cutOff);
        }
        Survivors byPort = placed(job, refilled(cutOff));
        try {
            // Ranks that share the link inside a host must stay together.
            Survivors byHost = placed(job, refilled(portsOfHosts(cutOff)));
            return byHost.ranksLeftOut <= byPort.ranksLeftOut ? byHost : byPort;
        } catch (InputException tooFewHosts) {
            return byPort;
        }
    }

    /** Otherwise the last clients would become servers. */
    private Survivors withSameServers(Storage storage, Set<Port> cutOff) {
        List<Port> servers = storage.serverRanks().stream()
                .map(usual.rankPorts()::get)
                .filter(port -> !cutOff.contains(port))
                .toList();
        if (servers.isEmpty()) {
            throw new InputException("no server is left");
        }
        Set<Port> noClients = new HashSet<>(cutOff);
        noClients.addAll(servers);
        long hosts =
                Arrays.stream(JobHosts.hostIndexes(fabric, servers)).distinct().count();
        return placed(
                job.with(JobParameter.SERVERS.toString(), Long.toString(hosts)),
                Stream.concat(available.stream().filter(port -> !noClients.contains(port)), servers.stream())
                        .toList());
    }

    /** Puts idle ports in the places of the lost ones, first those of hosts that are wholly idle. */
    private List<Port> refilled(Set<Port> lost) {
        Set<Port> ofBusyHosts = portsOfHosts(used);
        Deque<Port> spares = available.stream()
                .filter(port -> !used.contains(port) && !lost.contains(port))
                .sorted(Comparator.comparing(ofBusyHosts::contains))
                .collect(Collectors.toCollection(ArrayDeque::new));
        List<Port> ports = new ArrayList<>();
        for (Port port : available.subList(0, used.size())) {
            if (!lost.contains(port)) {
                ports.add(port);
            } else if (!spares.isEmpty()) {
                ports.add(spares.remove());
            }
        }
        ports.addAll(spares);
        return ports;
    }

    private Set<Port> portsOfHosts(Set<Port> some) {
        return fabric.hosts().stream()
                .map(Host::linkedPorts)
                .filter(ports -> ports.stream().anyMatch(some::contains))
                .flatMap(List::stream)
                .collect(Collectors.toSet());
    }

    private Survivors placed(Job changed, List<Port> ports) {
        List<Port> ranks = changed.plan(fabric, ports, settings).rankPorts();
        int moved = (int) ranks.stream().filter(port -> !used.contains(port)).count();
        return new Survivors(changed, ports, used.size() - ranks.size(), moved);
    }
}
