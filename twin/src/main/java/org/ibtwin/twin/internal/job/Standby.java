package org.ibtwin.twin.internal.job;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Shape;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobPlan;
import org.ibtwin.workload.internal.Storage;

/**
 * Finds what is left of a job once some ports are cut off. Servers stay servers. As with a scheduler,
 * idle hosts stand in for those that are hit, and a job that finds none shrinks if it can.
 */
public final class Standby {
    /**
     * A job, and the ports to run it on.
     *
     * @param ranksLeftOut how many fewer it has than before
     * @param ranksMoved how many are on ports that were idle
     * @param splitsTensorGroups whether it splits a tensor group, as no one would for a few more ranks
     */
    public record Survivors(Job job, List<Port> ports, int ranksLeftOut, int ranksMoved, boolean splitsTensorGroups) {}

    private final Job job;
    private final Fabric fabric;
    private final List<Port> available;
    private final SimulationSettings settings;
    private final JobPlan usual;
    private final Set<Port> used;

    /** What it could also have, which is nothing if it lists its hosts. */
    private final List<Port> pool;

    private final List<Port> allowed;
    private final LeafRails rails;

    public Standby(Job job, Fabric fabric, List<Port> available, SimulationSettings settings) {
        this.job = job;
        this.fabric = fabric;
        this.available = available;
        this.settings = settings;
        usual = job.plan(fabric, available, settings);
        used = new HashSet<>(usual.rankPorts());
        pool = job.namesHosts() ? List.of() : job.hostPool(fabric);
        allowed = Stream.concat(available.stream(), pool.stream()).distinct().toList();
        rails = new LeafRails(JobHosts.byHost(fabric, allowed));
    }

    /** Returns the host ports that these links' failure parts from most of the job's ranks. */
    public Set<Port> strandedBy(Collection<Link> failed) {
        Set<Port> stranded = new HashSet<>(fabric.hostPorts());
        Shape.partsOf(fabric.without(failed)).stream()
                .map(part -> part.hostPorts().stream()
                        .map(port -> fabric.ports().get(port.index()))
                        .toList())
                .max(Comparator.comparingLong(
                        ports -> ports.stream().filter(used::contains).count()))
                .orElseThrow()
                .forEach(stranded::remove);
        return stranded;
    }

    /** Refuses if the job cannot run on what is left. */
    public Survivors without(Set<Port> cutOff) {
        if (usual.workload() instanceof Watched watched && watched.workload() instanceof Storage storage) {
            return withSameServers(storage, cutOff);
        }
        // Ranks that share the link inside a host must stay together, and a lone one would set the pace of all.
        Map<Port, Port> standIns = settings.hostLink().isPresent() ? Map.of() : portByPort(cutOff);
        Supplier<Survivors> byPort = () -> placed(job, refilled(cutOff, standIns));
        Set<Port> lost = new HashSet<>(cutOff);
        hitHosts(cutOff).forEach(lost::addAll);
        Supplier<Survivors> byHost = () -> placed(job, refilled(lost, hostByHost(cutOff)));
        return Stream.of(byHost, byPort)
                .flatMap(Standby::ifItFits)
                .min(Comparator.comparing(Survivors::splitsTensorGroups).thenComparingInt(Survivors::ranksLeftOut))
                .orElseGet(byPort);
    }

    private static Stream<Survivors> ifItFits(Supplier<Survivors> way) {
        try {
            return Stream.of(way.get());
        } catch (InputException tooFewPorts) {
            return Stream.empty();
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
        long hosts = JobHosts.hostsOf(fabric, servers).size();
        return placed(
                job.with(JobParameter.SERVERS.toString(), Long.toString(hosts)),
                Stream.concat(available.stream().filter(port -> !noClients.contains(port)), servers.stream())
                        .toList());
    }

    private Map<Port, Port> portByPort(Set<Port> cutOff) {
        Iterator<Port> spares = allowed.stream()
                .filter(port -> !used.contains(port) && !cutOff.contains(port))
                .iterator();
        Map<Port, Port> standIns = new HashMap<>();
        for (Port port : available) {
            if (used.contains(port) && cutOff.contains(port) && spares.hasNext()) {
                standIns.put(port, spares.next());
            }
        }
        return standIns;
    }

    private Map<Port, Port> hostByHost(Set<Port> cutOff) {
        List<List<Port>> spares = JobHosts.byHost(fabric, allowed).stream()
                .filter(host -> Collections.disjoint(used, host))
                .map(host ->
                        host.stream().filter(port -> !cutOff.contains(port)).toList())
                .collect(Collectors.toCollection(ArrayList::new));
        Map<Port, Port> standIns = new HashMap<>();
        for (List<Port> host : hitHosts(cutOff)) {
            spareFor(host, spares).ifPresent(ports -> {
                spares.removeIf(spare -> spare.contains(ports.getFirst()));
                IntStream.range(0, host.size()).forEach(i -> standIns.put(host.get(i), ports.get(i)));
            });
        }
        return standIns;
    }

    /** Returns the ports that stand in for a host's: on its rails and at its rates, or else on its rails, or else any. */
    private Optional<List<Port>> spareFor(List<Port> host, List<List<Port>> spares) {
        return Stream.<Function<Port, Object>>of(
                        port -> List.of(rails.of(port), port.link().rate()), rails::of, _ -> true)
                .flatMap(trait -> spares.stream().map(spare -> alike(host, spare, trait)))
                .filter(ports -> ports.size() == host.size())
                .findFirst();
    }

    /** Returns the ports of a spare that each share a trait with another port of a host. */
    private static List<Port> alike(List<Port> host, List<Port> spare, Function<Port, Object> trait) {
        List<Object> wanted = host.stream().map(trait).collect(Collectors.toCollection(ArrayList::new));
        List<Port> found = new ArrayList<>();
        for (Port port : spare) {
            if (wanted.remove(trait.apply(port))) {
                found.add(port);
            }
        }
        return found;
    }

    /** Returns the ranks' ports of each host that loses one. */
    private List<List<Port>> hitHosts(Set<Port> cutOff) {
        return JobHosts.byHost(fabric, available.stream().filter(used::contains).toList()).stream()
                .filter(host -> !Collections.disjoint(cutOff, host))
                .toList();
    }

    /** Returns the job's ports without the lost ones. Stand-ins take their places, unless the ranks are in the order of their pool. */
    private List<Port> refilled(Set<Port> lost, Map<Port, Port> standIns) {
        List<Port> ports = available.stream()
                .map(port -> standIns.getOrDefault(port, port))
                .filter(port -> !lost.contains(port))
                .distinct()
                .toList();
        return available.equals(inPoolOrder(available)) ? inPoolOrder(ports) : ports;
    }

    private List<Port> inPoolOrder(List<Port> ports) {
        return pool.stream().filter(Set.copyOf(ports)::contains).toList();
    }

    private Survivors placed(Job changed, List<Port> ports) {
        JobPlan plan = changed.plan(fabric, ports, settings);
        List<Port> ranks = plan.rankPorts();
        boolean splitsTensorGroups =
                plan.notices().stream().anyMatch(notice -> notice.code().equals(TrainingChooser.GROUPS_SPLIT));
        int moved = (int) ranks.stream().filter(port -> !used.contains(port)).count();
        return new Survivors(changed, ports, used.size() - ranks.size(), moved, splitsTensorGroups);
    }
}
