package org.ibtwin.sim.internal.engine;

import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.internal.Failover;
import org.ibtwin.sim.internal.PKeys;
import org.ibtwin.workload.Workload;

/**
 * A workload, and where and how it runs.
 *
 * @param portsByRank each rank's port, and a second of the same host if it has one to fail over to
 * @param serviceLevels those of messages that name none
 * @param partition a P_Key; if empty, each port uses the first of its table, as most programs do
 * @param sourceLids which of its two LIDs a sender with one port has on which path
 * @param sendQueueDepth how many messages a rank may have unfinished; one more fails at once
 * @param reductionTrees those of an earlier run, to be used again; or none, for the engine to choose
 */
public record JobSetup(
        List<List<Port>> portsByRank,
        Workload workload,
        Routes.ServiceLevels serviceLevels,
        OptionalInt partition,
        Failover failover,
        SourceLids sourceLids,
        int sendQueueDepth,
        List<ReductionTree> reductionTrees) {

    /** The source LID decides the way of the ACKs. Is called on the engine's threads. */
    public interface SourceLids {
        /** Tells whether the sender has its second LID on the first path, and its first on the second. */
        boolean areSwapped(int senderRank, int receiverRank);
    }

    /** Gives each rank one port, on service level 0, with no failover and no limit to its queue. */
    public static JobSetup of(List<Port> rankPorts, Workload workload) {
        List<List<Port>> ports = rankPorts.stream().map(List::of).toList();
        return new JobSetup(
                ports,
                workload,
                (_, _) -> 0,
                OptionalInt.empty(),
                Failover.none(),
                (_, _) -> false,
                Integer.MAX_VALUE,
                List.of());
    }

    public JobSetup withServiceLevels(Routes.ServiceLevels levels) {
        return new JobSetup(
                portsByRank, workload, levels, partition, failover, sourceLids, sendQueueDepth, reductionTrees);
    }

    public JobSetup withPartition(int pkey) {
        return new JobSetup(
                portsByRank,
                workload,
                serviceLevels,
                OptionalInt.of(pkey),
                failover,
                sourceLids,
                sendQueueDepth,
                reductionTrees);
    }

    public JobSetup withFailover(Failover kind, List<List<Port>> ports) {
        return new JobSetup(
                ports, workload, serviceLevels, partition, kind, sourceLids, sendQueueDepth, reductionTrees);
    }

    public JobSetup withSourceLids(SourceLids choice) {
        return new JobSetup(
                portsByRank, workload, serviceLevels, partition, failover, choice, sendQueueDepth, reductionTrees);
    }

    public JobSetup withSendQueueDepth(int messages) {
        return new JobSetup(
                portsByRank, workload, serviceLevels, partition, failover, sourceLids, messages, reductionTrees);
    }

    public JobSetup withReductionTrees(List<ReductionTree> trees) {
        return new JobSetup(
                portsByRank, workload, serviceLevels, partition, failover, sourceLids, sendQueueDepth, trees);
    }

    /** Returns the key that a port with this table sends. */
    public int pkeyIn(PKeys table) {
        return partition.isPresent() ? table.keyFor(partition.getAsInt()) : table.at(0);
    }

    public void requireValid(Fabric fabric) {
        if (portsByRank.size() != workload.ranks()) {
            throw new InputException("the workload has " + workload.ranks() + " ranks, but " + portsByRank.size()
                    + " ports are given for them");
        }
        RankRules.checkGroups(workload);
        Set<Port> hostPorts = new HashSet<>(fabric.hostPorts());
        for (List<Port> ports : portsByRank) {
            for (Port port : ports) {
                if (!hostPorts.remove(port)) {
                    throw new InputException(port + " is given twice, or is no cabled host port of the routed fabric");
                }
            }
            if (failover.mode() == Failover.Mode.PATH_MIGRATION
                    && !ports.getFirst().node().equals(ports.getLast().node())) {
                throw new InputException("a connection cannot migrate from " + ports.getFirst() + " to "
                        + ports.getLast() + ", which is on another adapter; use active-standby failover");
            }
        }
    }
}
