package org.ibtwin.routing.internal.auto;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;

/**
 * What hangs on the switches. Hosts, among which routers count, make the traffic that is balanced. Switches and
 * aggregation nodes are services: they must be reachable, but carry no weight.
 */
final class Targets {
    private final List<List<Target>> hostsAt = new ArrayList<>();
    private final List<List<Target>> servicesAt = new ArrayList<>();
    private final List<Target> hosts = new ArrayList<>();
    private final float[] weightAt;
    private final int[] byGuid;
    private final double usualGbps;
    private float totalWeight;

    Targets(Fabric fabric) {
        usualGbps = medianHostGbps(fabric);
        weightAt = new float[fabric.switches().size()];
        for (Node node : fabric.switches()) {
            collect(node);
        }
        byGuid = fabric.switches().stream()
                .sorted((a, b) -> Long.compareUnsigned(a.guid(), b.guid()))
                .mapToInt(Node::switchIndex)
                .toArray();
        for (int s : byGuid) {
            hosts.addAll(hostsAt.get(s));
            totalWeight += weightAt[s];
        }
    }

    /** Returns all switches by GUID, an order that does not depend on how the fabric was discovered. */
    int[] switchesByGuid() {
        return byGuid.clone();
    }

    /** Returns the switches that have hosts, by GUID. */
    int[] leaves() {
        return Arrays.stream(byGuid).filter(s -> weightAt[s] > 0).toArray();
    }

    /** Returns the largest number of LIDs that a host has. */
    int mostLids() {
        int most = 1;
        for (Target host : hosts) {
            most = Math.max(most, host.lidCount());
        }
        return most;
    }

    /** Returns all hosts, by the GUID of their switch and then by its port. */
    List<Target> hosts() {
        return hosts;
    }

    List<Target> hostsAt(int switchIndex) {
        return hostsAt.get(switchIndex);
    }

    List<Target> servicesAt(int switchIndex) {
        return servicesAt.get(switchIndex);
    }

    /** Returns the sum of the weights of a switch's hosts. */
    float weightAt(int switchIndex) {
        return weightAt[switchIndex];
    }

    float totalWeight() {
        return totalWeight;
    }

    /** Returns the rate of a port's link as a multiple of the usual host's. */
    float relativeRate(Port port) {
        return (float) (port.link().rate().dataGbps() / usualGbps);
    }

    private void collect(Node node) {
        List<Target> ownHosts = new ArrayList<>();
        List<Target> services = new ArrayList<>();
        for (Port port : node.ports()) {
            if (leadsToHost(port)) {
                ownHosts.add(Target.behind(port, relativeRate(port)));
                weightAt[node.switchIndex()] += relativeRate(port);
            } else if (port.number() == 0 || leadsTo(port, NodeKind.AGGREGATION_NODE)) {
                services.add(Target.behind(port, 0));
            }
        }
        hostsAt.add(ownHosts);
        servicesAt.add(services);
    }

    private static double medianHostGbps(Fabric fabric) {
        double[] rates = new double[fabric.links().size()];
        int count = 0;
        for (Port port : fabric.ports()) {
            if (port.node().isSwitch() && leadsToHost(port)) {
                rates[count++] = port.link().rate().dataGbps();
            }
        }
        Arrays.sort(rates, 0, count);
        return count == 0 ? 1 : rates[count / 2];
    }

    private static boolean leadsToHost(Port port) {
        return leadsTo(port, NodeKind.ADAPTER) || leadsTo(port, NodeKind.ROUTER);
    }

    private static boolean leadsTo(Port port, NodeKind kind) {
        return port.isLinked() && port.peer().node().kind() == kind;
    }
}
