package org.ibtwin.twin.internal.scenario;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Membership;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.internal.job.JobHosts;
import org.jspecify.annotations.Nullable;

/** Shares the hosts of a fabric out among the activities of one run. */
final class Allotment {
    private static final int FIRST = 0;
    private static final int WITHOUT_CHOICE = 1;
    private static final int LAST = Integer.MAX_VALUE;

    private final Fabric fabric;
    private final List<Partition> partitions;
    private final boolean hasOwnPartitions;
    private final Set<Port> taken = new HashSet<>();
    private @Nullable PartitionTables tables;

    Allotment(Scenario scenario) {
        fabric = scenario.fabric().fabric();
        partitions = scenario.management().options().partitions();
        hasOwnPartitions = scenario.management().hasPartitions();
    }

    /** Returns a number by which to take turns: what names its hosts, what needs its whole pool, and then small pools first. */
    int turnOf(Activity activity) {
        if (!(activity.load() instanceof Load.OfJob(Job job)) || job.namesHosts()) {
            return FIRST;
        }
        if (job.hostCount().isEmpty()) {
            return LAST;
        }
        Optional<Partition> partition = partitionOf(job, activity.transport());
        List<Port> usable = job.hostPool(fabric).stream()
                .filter(port -> partition.isEmpty() || tables().membership(port, partition.get()) == Membership.FULL)
                .toList();
        int hosts = JobHosts.byHost(fabric, usable).size();
        return hosts <= job.hostCount().getAsInt() ? WITHOUT_CHOICE : hosts;
    }

    List<Port> portsFor(Job job, Transport transport) {
        return partitionOf(job, transport)
                .map(partition -> job.hostPorts(tables(), partition, taken))
                .orElseGet(() -> job.hostPorts(fabric, taken));
    }

    /** Keeps these ports from later jobs, and tells if a job shares some without having asked to. */
    Optional<Notice> take(Activity activity, List<Port> ports) {
        boolean shares = !Collections.disjoint(taken, ports) && turnOf(activity) == LAST;
        taken.addAll(ports);
        String text = activity.name() + " names no hosts, so it also runs on those of other workloads";
        return shares ? Optional.of(new Notice("shares-hosts", text)) : Optional.empty();
    }

    /** A job that names none picks as in the default partition, which may have limited members. */
    private Optional<Partition> partitionOf(Job job, Transport transport) {
        boolean picksInDefault = hasOwnPartitions
                && job.hostCount().isPresent()
                && transport.pkey().isEmpty();
        OptionalInt pkey = picksInDefault ? OptionalInt.of(Partition.DEFAULT_PKEY) : transport.pkey();
        return partitions.stream()
                .filter(partition -> pkey.equals(OptionalInt.of(partition.pkey())))
                .findFirst();
    }

    private PartitionTables tables() {
        tables = tables == null ? PartitionTables.of(fabric, partitions) : tables;
        return tables;
    }
}
