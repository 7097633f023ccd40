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
    private static final int MOST_PICKS = 8;

    private final Fabric fabric;
    private final List<Partition> partitions;
    private final boolean hasOwnPartitions;
    private final Set<Port> taken = new HashSet<>();
    private final Set<Port> busy = new HashSet<>();
    private final List<Wish> waiting = new ArrayList<>();
    private @Nullable PartitionTables tables;

    Allotment(Scenario scenario) {
        fabric = scenario.fabric().fabric();
        partitions = scenario.management().options().partitions();
        hasOwnPartitions = scenario.management().hasPartitions();
    }

    /** Must come for all activities before any gets ports. */
    void enrol(Activity activity) {
        wishOf(activity).ifPresent(waiting::add);
    }

    /** Returns a number by which to take turns: what names its hosts, what needs its whole pool, and then small pools first. */
    int turnOf(Activity activity) {
        return wishOf(activity)
                .map(wish -> wish.hosts() == wish.pool().cardinality()
                        ? WITHOUT_CHOICE
                        : wish.pool().cardinality())
                .orElse(wantsAll(activity) ? LAST : FIRST);
    }

    /** A job keeps all that it gets, even if it leaves some idle. */
    List<Port> portsFor(Job job, Transport transport) {
        List<Port> ports =
                job.hostCount().isPresent() ? pickSparingOthers(job, transport) : pick(job, transport, taken);
        taken.addAll(ports);
        return ports;
    }

    /** Notes where an activity runs, and tells if a job shares some ports without having asked to. */
    Optional<Notice> occupy(Activity activity, List<Port> ports) {
        boolean shares = wantsAll(activity) && !Collections.disjoint(busy, ports);
        busy.addAll(ports);
        taken.addAll(ports);
        String text = activity.name() + " names no hosts, so it also runs on those of other workloads";
        return shares ? Optional.of(new Notice("shares-hosts", text)) : Optional.empty();
    }

    /** Where no choice of its own leaves enough for the jobs that wait, it takes what they leave of its pool. */
    private List<Port> pickSparingOthers(Job job, Transport transport) {
        Wish own = wishOf(job, transport);
        waiting.remove(own);
        return firstUncontested(job, transport, own).orElseGet(() -> {
            BitSet spared = neededByOthers(own.pool());
            return pickWithout(leavesEnough(spared, own, job) ? spared : new BitSet(), job, transport);
        });
    }

    /** Picks again and again, and spares only what others need of each choice. That keeps a packed job whole. */
    private Optional<List<Port>> firstUncontested(Job job, Transport transport, Wish own) {
        BitSet spared = new BitSet();
        for (int round = 0; round < MOST_PICKS && leavesEnough(spared, own, job); round++) {
            List<Port> choice = pickWithout(spared, job, transport);
            BitSet contested = neededByOthers(hostsOf(choice));
            contested.and(hostsOf(choice));
            if (contested.isEmpty()) {
                return Optional.of(choice);
            }
            spared.or(contested);
        }
        return Optional.empty();
    }

    private List<Port> pickWithout(BitSet spared, Job job, Transport transport) {
        Set<Port> passedOver = portsOf(spared);
        passedOver.addAll(taken);
        return pick(job, transport, passedOver);
    }

    private boolean leavesEnough(BitSet spared, Wish own, Job job) {
        BitSet barred = hostsOf(taken);
        barred.or(spared);
        return own.pool().stream().filter(host -> !barred.get(host)).count()
                >= job.hostCount().orElseThrow();
    }

    /** Returns hosts for the jobs that wait, with as few as can be of those wanted. If no choice is enough, it is empty. */
    private BitSet neededByOthers(BitSet wanted) {
        return HostMatching.hostsFor(waiting, hostsOf(taken), wanted).orElseGet(BitSet::new);
    }

    private List<Port> pick(Job job, Transport transport, Set<Port> passedOver) {
        return partitionOf(job, transport)
                .map(partition -> job.hostPorts(tables(), partition, passedOver))
                .orElseGet(() -> job.hostPorts(fabric, passedOver));
    }

    private Set<Port> portsOf(BitSet hosts) {
        Set<Port> ports = new HashSet<>();
        hosts.stream().forEach(host -> ports.addAll(fabric.hosts().get(host).linkedPorts()));
        return ports;
    }

    private Optional<Wish> wishOf(Activity activity) {
        return activity.load() instanceof Load.OfJob(Job job) && job.hostCount().isPresent()
                ? Optional.of(wishOf(job, activity.transport()))
                : Optional.empty();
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

    private static boolean wantsAll(Activity activity) {
        return activity.load() instanceof Load.OfJob(Job job)
                && !job.namesHosts()
                && job.hostCount().isEmpty();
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
