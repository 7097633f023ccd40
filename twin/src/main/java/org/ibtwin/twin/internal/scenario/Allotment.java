package org.ibtwin.twin.internal.scenario;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Membership;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.internal.job.JobHosts;
import org.ibtwin.twin.internal.scenario.HostMatching.Wish;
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
    private final List<Wish> waiting = new ArrayList<>();
    private @Nullable PartitionTables tables;

    Allotment(Scenario scenario) {
        fabric = scenario.fabric().fabric();
        partitions = scenario.management().options().partitions();
        hasOwnPartitions = scenario.management().hasPartitions();
    }

    /**
     * Must come for all activities before any gets ports. Returns a number by which to take turns: what names its hosts, what
     * needs its whole pool, and then small pools first.
     */
    int enrol(Activity activity) {
        if (!(activity.load() instanceof Load.OfJob(Job job)) || job.namesHosts()) {
            return FIRST;
        }
        if (job.hostCount().isEmpty()) {
            return LAST;
        }
        Wish wish = wishOf(job, activity.transport());
        waiting.add(wish);
        return wish.hosts() == wish.pool().cardinality()
                ? WITHOUT_CHOICE
                : wish.pool().cardinality();
    }

    /** A job keeps all hosts that it names or asks for, even if it leaves some idle. */
    List<Port> portsFor(Job job, Transport transport) {
        List<Port> ports =
                job.hostCount().isPresent() ? pickSparingOthers(job, transport) : pick(job, transport, taken);
        if (!wantsAll(job)) {
            taken.addAll(ports);
        }
        return ports;
    }

    /** Keeps these ports from later jobs, and tells if a job shares some without having asked to. */
    Optional<Notice> take(Activity activity, List<Port> ports) {
        boolean shares =
                !Collections.disjoint(taken, ports) && activity.load() instanceof Load.OfJob(Job job) && wantsAll(job);
        taken.addAll(ports);
        String text = activity.name() + " names no hosts, so it also runs on those of other workloads";
        return shares ? Optional.of(new Notice("shares-hosts", text)) : Optional.empty();
    }

    /** If its own choice would leave too few for the jobs that wait, those get theirs set aside first. */
    private List<Port> pickSparingOthers(Job job, Transport transport) {
        Wish own = wishOf(job, transport);
        waiting.remove(own);
        List<Port> ports = pick(job, transport, taken);
        BitSet gone = hostsOf(taken);
        gone.or(hostsOf(ports));
        if (HostMatching.of(waiting, gone).isPresent()) {
            return ports;
        }
        return HostMatching.of(Stream.concat(waiting.stream(), Stream.of(own)).toList(), hostsOf(taken))
                .map(hosts -> pick(job, transport, takenWith(hosts.subList(0, waiting.size()))))
                .orElse(ports);
    }

    private List<Port> pick(Job job, Transport transport, Set<Port> passedOver) {
        return partitionOf(job, transport)
                .map(partition -> job.hostPorts(tables(), partition, passedOver))
                .orElseGet(() -> job.hostPorts(fabric, passedOver));
    }

    private Set<Port> takenWith(List<BitSet> hosts) {
        Set<Port> ports = new HashSet<>(taken);
        hosts.stream()
                .flatMapToInt(BitSet::stream)
                .forEach(host -> ports.addAll(fabric.hosts().get(host).linkedPorts()));
        return ports;
    }

    /** Only full members of its partition count. */
    private Wish wishOf(Job job, Transport transport) {
        Optional<Partition> partition = partitionOf(job, transport);
        BitSet pool = hostsOf(job.hostPool(fabric).stream()
                .filter(port -> partition.isEmpty() || tables().membership(port, partition.get()) == Membership.FULL)
                .toList());
        return new Wish(pool, Math.min(job.hostCount().orElseThrow(), pool.cardinality()));
    }

    private BitSet hostsOf(Collection<Port> ports) {
        BitSet hosts = new BitSet();
        Arrays.stream(JobHosts.hostIndexes(fabric, List.copyOf(ports))).forEach(hosts::set);
        return hosts;
    }

    private static boolean wantsAll(Job job) {
        return !job.namesHosts() && job.hostCount().isEmpty();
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
