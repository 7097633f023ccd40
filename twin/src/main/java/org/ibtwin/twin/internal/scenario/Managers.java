package org.ibtwin.twin.internal.scenario;

import static org.ibtwin.fabric.internal.Quantities.formatPicoseconds;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Qos;
import org.ibtwin.fabric.Routes;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.manager.internal.ManagerEvent;
import org.ibtwin.manager.internal.ManagerListener;
import org.ibtwin.manager.internal.ManagerOptions;
import org.ibtwin.manager.internal.Role;
import org.ibtwin.sim.Assumption;
import org.ibtwin.sim.internal.ManagementPlane;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.twin.internal.Reach;
import org.ibtwin.twin.internal.ResidentManager;

/** The subnet managers of a {@link Testbed}: they take over its routes as they are, and live and die with their nodes. */
final class Managers {
    private static final int SHOWN = 3;

    private final ManagementPlane plane;
    private final Subnet subnet;
    private final Management management;
    private final Journal journal;
    private final List<List<Port>> placesBySubnet;
    private final Map<Port, ManagerOptions> optionsByPlace = new LinkedHashMap<>();
    private final Map<Port, ResidentManager> running = new LinkedHashMap<>();
    private final Map<Port, Long> firstReach = new HashMap<>();
    private final Set<Port> cutOff = new HashSet<>();

    /** Runs the plane until each subnet has its master, and its standbys know it. */
    Managers(ManagementPlane plane, Routes routes, Management management, Journal journal) {
        this.plane = plane;
        this.subnet = plane.subnet();
        this.management = management;
        this.journal = journal;
        placesBySubnet = management.placesBySubnet(subnet.fabric());
        if (management.hasPartitions()) {
            writePartitionsOfUnmanaged(routes);
        }
        placesBySubnet.forEach(places -> bringUp(places, routes));
    }

    /** Stops each manager that a fault has struck, starts those that may run again, and tells who has lost touch. */
    void follow(Outages outages, long nowPs) {
        optionsByPlace.forEach((place, options) -> {
            boolean mayRun = !outages.isDown(new Unit.Manager(place)) && !subnet.isFailed(place.node());
            if (mayRun && !running.containsKey(place)) {
                start(place, options);
            }
        });
        for (ResidentManager manager : List.copyOf(running.values())) {
            if (outages.isDown(new Unit.Manager(manager.port()))
                    || subnet.isFailed(manager.port().node())) {
                tellOfLoss(manager, "has died", nowPs);
                running.remove(manager.port());
                manager.kill();
            } else if (!isCutOff(manager.port())) {
                cutOff.remove(manager.port());
            } else if (cutOff.add(manager.port())) {
                tellOfLoss(manager, "is cut off from most of its subnet", nowPs);
            }
        }
    }

    boolean areIdle() {
        return running.values().stream().allMatch(ResidentManager::isIdle);
    }

    boolean areAbsent() {
        return optionsByPlace.isEmpty();
    }

    List<Assumption> assumptions() {
        List<Assumption> assumed = new ArrayList<>();
        if (!optionsByPlace.isEmpty() && management.places().isEmpty()) {
            String places = Listing.of(optionsByPlace.keySet(), SHOWN);
            assumed.add(new Assumption(
                    "managers",
                    places,
                    "the last host of the subnet, with no standby",
                    optionsByPlace.keySet().stream().map(String::valueOf).toList()));
        }
        if (!optionsByPlace.isEmpty() && management.routingTimePs().isEmpty()) {
            assumed.add(new Assumption("routing-time", "0 s", "a best case; the manager's MADs do take their time"));
        }
        return assumed;
    }

    private void bringUp(List<Port> places, Routes routes) {
        ManagerOptions common = options(routes);
        for (int rank = 0; rank < places.size(); rank++) {
            Port place = places.get(rank);
            ManagerOptions options = common.withPriority(Management.MOST_MANAGERS - 1 - rank);
            optionsByPlace.put(place, options);
            firstReach.put(place, reach(place));
            start(place, rank == 0 ? options.withAdoptedRoutes(routes) : options)
                    .bringUp()
                    .ifPresent(journal::notice);
        }
        // The master sweeps once more when it hears of a standby.
        Objects.requireNonNull(running.get(places.getFirst())).bringUp().ifPresent(journal::notice);
    }

    /** Even a subnet that runs without a manager got its P_Keys from one. */
    private void writePartitionsOfUnmanaged(Routes routes) {
        List<Port> managed = placesBySubnet.stream().map(List::getFirst).toList();
        Set<Port> inReach = new HashSet<>(new Reach(subnet, managed).endPorts());
        for (List<Port> places : Management.defaults().placesBySubnet(subnet.fabric())) {
            if (!inReach.contains(places.getFirst())) {
                ResidentManager manager =
                        create(places.getFirst(), options(routes).withAdoptedRoutes(routes));
                manager.bringUp().ifPresent(journal::notice);
                manager.kill();
            }
        }
    }

    /** All managers know all LIDs, as they do where they share OpenSM's guid2lid. */
    private ManagerOptions options(Routes routes) {
        Map<Long, Integer> lids = new HashMap<>();
        routes.fabric().endPorts().forEach(port -> lids.put(subnet.guid(port), port.lid()));
        ManagerOptions options = management.options().withSavedLids(lids).withRoutingLanes(routes.virtualLanes());
        // Lanes weigh the same without a manager, and its coming must not change that.
        return routes.virtualLanes() > 1 && options.qos().isEmpty() ? options.withQos(Qos.defaults()) : options;
    }

    private ResidentManager start(Port place, ManagerOptions options) {
        ResidentManager manager = create(place, options);
        running.put(place, manager);
        return manager;
    }

    private ResidentManager create(Port place, ManagerOptions options) {
        ManagerListener scribe = journal.listenerFor(place, subnet.fabric());
        return new ResidentManager(
                plane, place, options, management.routingTimePs().orElse(0), (nowPs, event) -> {
                    if (event instanceof ManagerEvent.Routed routed && options.routingLanes() > 1) {
                        subnet.adoptPathLevels(routed.routes());
                    }
                    scribe.on(nowPs, event);
                });
    }

    private boolean isCutOff(Port place) {
        return 2 * reach(place) <= firstReach.getOrDefault(place, 0L);
    }

    /** Counts nodes, since a host that is left with one of its two ports is still within reach. */
    private long reach(Port place) {
        return new Reach(subnet, List.of(place))
                .endPorts().stream().map(Port::node).distinct().count();
    }

    private void tellOfLoss(ResidentManager manager, String fate, long nowPs) {
        String news = "the subnet manager on " + manager.port() + " " + fate;
        journal.add(new Event(nowPs, Event.Kind.MANAGER, news));
        boolean isAlone = placesBySubnet.contains(List.of(manager.port()));
        if (manager.role() == Role.MASTER) {
            journal.notice(new Notice(
                    "manager-lost",
                    "at " + formatPicoseconds(nowPs) + " " + news + ", so nothing is rerouted until "
                            + (isAlone
                                    ? "it is back; name its place, and that of a standby, with --managers"
                                    : "a standby has taken over")));
        }
    }
}
