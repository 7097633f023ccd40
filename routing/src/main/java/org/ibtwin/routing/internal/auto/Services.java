package org.ibtwin.routing.internal.auto;

import java.util.List;
import org.ibtwin.fabric.ForwardingTables;

/** Routes the LIDs of switches and aggregation nodes, once those of the hosts are in the tables. */
final class Services {
    private Services() {}

    static void route(Subnet subnet, Lanes lanes) {
        PathSearch search = new PathSearch(subnet, lanes, new Traffic(subnet));
        for (int home = 0; home < subnet.graph().switchCount(); home++) {
            List<Target> hosts = subnet.targets().hostsAt(home);
            List<Target> services = subnet.targets().servicesAt(home);
            if (hosts.isEmpty()) {
                enter(subnet, services, search.from(home));
            } else {
                // This saves a search. The host varies, so that the services of all leaves do not share one spine.
                follow(subnet, services, hosts.get(home % hosts.size()));
            }
        }
    }

    private static void enter(Subnet subnet, List<Target> services, PathTree tree) {
        for (Target service : services) {
            for (int offset = 0; offset < service.lidCount(); offset++) {
                subnet.enter(service, offset, tree);
            }
        }
    }

    private static void follow(Subnet subnet, List<Target> services, Target host) {
        ForwardingTables.Builder tables = subnet.tables();
        for (Target service : services) {
            for (int lid = service.baseLid(); lid < service.baseLid() + service.lidCount(); lid++) {
                for (int s = 0; s < subnet.graph().switchCount(); s++) {
                    tables.set(s, lid, tables.port(s, host.baseLid()));
                }
                tables.set(service.home(), lid, service.exit());
            }
        }
    }
}
