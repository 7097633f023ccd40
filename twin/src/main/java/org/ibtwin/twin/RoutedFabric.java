package org.ibtwin.twin;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.TablesFile;
import org.ibtwin.routing.Router;
import org.ibtwin.routing.Routing;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.routing.RoutingOptions;
import org.ibtwin.twin.internal.job.JobHosts;
import org.ibtwin.twin.internal.job.Placement;
import org.jspecify.annotations.Nullable;

/** A fabric from a file, made ready for traffic: each port has a valid LID, and each switch a table. Immutable. */
public final class RoutedFabric {
    private static final int PORTS_SHOWN = 3;

    private final List<Notice> notices = new ArrayList<>();
    private final Routes routes;
    private final @Nullable RoutingEngine engine;
    private final List<Node> roots;
    private final Duration routingTime;
    private final List<Port> hostPorts;

    private RoutedFabric(Fabric asRead, List<Port> hostPorts, RoutedFabricOptions options) {
        Fabric fabric = addressed(asRead, options);
        this.hostPorts =
                hostPorts.stream().map(port -> fabric.ports().get(port.index())).toList();
        if (options.tables != null) {
            TablesFile file = options.tables.apply(fabric);
            routes = Routes.onOneLane(file.tables());
            engine = null;
            roots = List.of();
            routingTime = Duration.ZERO;
            notices.addAll(file.notices());
        } else {
            roots = options.roots.find(fabric, notices::add);
            RoutingOptions choice = options.routing.withRoots(roots);
            long startNanos = System.nanoTime();
            Routing routing = Router.route(fabric, choice);
            routingTime = Duration.ofNanos(System.nanoTime() - startNanos);
            routes = routing.routes();
            engine = routing.engine();
            notices.addAll(routing.notices());
        }
    }

    /**
     * Routes a fabric for traffic among all of its hosts.
     *
     * @throws InputException if it has a port cabled twice, disconnected parts, or fewer than two hosts
     */
    public static RoutedFabric of(FabricFile file, RoutedFabricOptions options) {
        Refusals.requireOneCablePerPort(file);
        Refusals.requireConnected(file.fabric());
        Refusals.requireTwoHosts(file.fabric());
        return new RoutedFabric(file.fabric(), file.fabric().hostPorts(), options);
    }

    /**
     * Routes a fabric for traffic among the hosts of a {@link HostList}. Only these need to be connected. A bare number
     * stands for that many hosts, from the first on.
     */
    public static RoutedFabric of(FabricFile file, RoutedFabricOptions options, String hostList) {
        return among(file, options, fabric -> new JobHosts(hostList, Placement.ORDERED, 0).ports(fabric, Set.of()));
    }

    /** Routes a fabric for traffic among the hosts that a job gets. Only these need to be connected. */
    public static RoutedFabric of(FabricFile file, RoutedFabricOptions options, Job job) {
        return job.choosesHosts() ? among(file, options, fabric -> job.hostPorts(fabric, Set.of())) : of(file, options);
    }

    private static RoutedFabric among(
            FabricFile file, RoutedFabricOptions options, Function<Fabric, List<Port>> hosts) {
        Refusals.requireOneCablePerPort(file);
        Refusals.requireTwoHosts(file.fabric());
        List<Port> hostPorts = hosts.apply(file.fabric());
        Refusals.requireConnected(file.fabric(), hostPorts);
        return new RoutedFabric(file.fabric(), hostPorts, options);
    }

    /** Routes each part by itself, for questions to which "there is no way" is an answer. */
    public static RoutedFabric ofAllParts(FabricFile file, RoutedFabricOptions options) {
        Refusals.requireOneCablePerPort(file);
        return new RoutedFabric(file.fabric(), file.fabric().hostPorts(), options);
    }

    /** Returns the fabric with its LIDs. Its nodes and ports have the indexes of those in the file. */
    public Fabric fabric() {
        return routes.fabric();
    }

    public Routes routes() {
        return routes;
    }

    /** Returns the ports of the hosts that were asked for, in that order. */
    public List<Port> hostPorts() {
        return hostPorts;
    }

    /** Returns the engine that computed the routes, or none if they were read. */
    public Optional<RoutingEngine> engine() {
        return Optional.ofNullable(engine);
    }

    /** Returns the root switches that were named for the engine. */
    public List<Node> roots() {
        return roots;
    }

    /** Returns how long the engine took by the wall clock. */
    public Duration routingTime() {
        return routingTime;
    }

    /** Returns what was assumed here. The notices of the {@link FabricFile} are not repeated. */
    public List<Notice> notices() {
        return List.copyOf(notices);
    }

    private Fabric addressed(Fabric fabric, RoutedFabricOptions options) {
        LidAssignment lids = options.lmc.isPresent()
                ? LidAssignment.complete(fabric, options.lmc.getAsInt())
                : LidAssignment.complete(fabric);
        if (!lids.assigned().isEmpty()) {
            notices.add(new Notice(
                            "lids-assigned",
                            "assigned LIDs to " + Listing.count(lids.assigned().size(), "port")
                                    + " whose LID was missing, invalid or taken: "
                                    + Listing.of(lids.assigned(), PORTS_SHOWN))
                    .withItems(lids.assigned()));
        }
        return lids.fabric();
    }
}
