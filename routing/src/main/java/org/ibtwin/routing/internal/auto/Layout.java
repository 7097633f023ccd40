package org.ibtwin.routing.internal.auto;

import java.util.Arrays;
import java.util.List;

/** The paths to one LID of each host, with the traffic that they make. Hosts go by their place in {@link Targets}. */
final class Layout {
    private final Subnet subnet;
    private final int lidOffset;
    private final List<Target> hosts;
    private final Traffic traffic;
    private final PathTree[] busyTrees;

    Layout(Subnet subnet, int lidOffset) {
        this.subnet = subnet;
        this.lidOffset = lidOffset;
        hosts = subnet.targets().hosts();
        traffic = new Traffic(subnet);
        busyTrees = new PathTree[hosts.size()];
        Arrays.setAll(busyTrees, host -> new PathTree(hosts.get(host).home(), new int[0]));
    }

    int hostCount() {
        return busyTrees.length;
    }

    Traffic traffic() {
        return traffic;
    }

    /** Returns the paths from the other hosts to this one. */
    PathTree busyTree(int host) {
        return busyTrees[host];
    }

    List<PathTree> busyTrees() {
        return List.of(busyTrees);
    }

    /** Takes a host's traffic out and returns its switch. {@link #lay} or {@link #putBack} must follow. */
    int lift(int host) {
        traffic.add(busyTrees[host], -hosts.get(host).weight());
        return busyTrees[host].home();
    }

    void putBack(int host) {
        traffic.add(busyTrees[host], hosts.get(host).weight());
    }

    void lay(int host, PathTree tree) {
        subnet.enter(hosts.get(host), lidOffset, tree);
        busyTrees[host] = traffic.busyPart(tree);
        putBack(host);
    }

    boolean wouldLengthen(int host, PathTree tree) {
        return traffic.hops(tree) > traffic.hops(busyTrees[host]);
    }

    /** Returns the highest load that the paths to a lifted host would meet if this tree were laid. */
    float peakWith(int host, PathTree tree) {
        PathTree busy = traffic.busyPart(tree);
        traffic.add(busy, hosts.get(host).weight());
        float peak = 0;
        for (int c : busy.channels()) {
            peak = Math.max(peak, traffic.load(c));
        }
        traffic.add(busy, -hosts.get(host).weight());
        return peak;
    }
}
