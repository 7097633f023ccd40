package org.ibtwin.manager.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Routes;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.routing.RoutingEngine;

/**
 * One step of a manager's work. A full sweep goes from {@link SweepStarted} to {@link SweepFinished}, unless a {@link
 * RoleChanged} cuts it short. A light sweep that finds nothing tells nothing.
 */
public sealed interface ManagerEvent {
    /** Returns one line for people. It may quote node descriptions, which any host can set. */
    String text();

    record RoleChanged(Role from, Role to, String reason) implements ManagerEvent {
        @Override
        public String text() {
            return "now " + to + ": " + reason;
        }
    }

    record SweepStarted(String reason) implements ManagerEvent {
        @Override
        public String text() {
            return "sweeping: " + reason;
        }
    }

    /** The fabric has the LIDs that were found on its ports. */
    record Discovered(Fabric fabric, List<ManagerInfo> otherManagers, int longestRouteHops) implements ManagerEvent {
        @Override
        public String text() {
            int switches = fabric.switches().size();
            return "found %s, %s, %s and %s, up to %s away"
                    .formatted(
                            Listing.count(switches, "switch", "switches"),
                            Listing.count(fabric.nodes().size() - switches, "end node"),
                            Listing.count(fabric.links().size(), "link"),
                            Listing.count(otherManagers.size(), "other manager"),
                            Listing.count(longestRouteHops, "hop"));
        }
    }

    /** Counts the ports that kept their LID, got back one that they once had, or got a new one. */
    record LidsAssigned(int kept, int restored, int fresh) implements ManagerEvent {
        @Override
        public String text() {
            return "LIDs: %d kept, %d restored, %d new".formatted(kept, restored, fresh);
        }
    }

    /** The base LIDs by port GUID, absent ports included. Save them for {@link ManagerOptions#withSavedLids}. */
    record LidsChanged(Map<Long, Integer> lids) implements ManagerEvent {
        @Override
        public String text() {
            return "remembering the LIDs of " + Listing.count(lids.size(), "port");
        }
    }

    /** The engine is absent where earlier routes were kept, but for the entries that had to be repaired. */
    record Routed(Routes routes, Optional<RoutingEngine> engine, int repairedEntries) implements ManagerEvent {
        @Override
        public String text() {
            String repair =
                    repairedEntries == 0 ? "" : ", and repaired " + Listing.count(repairedEntries, "entry", "entries");
            return engine.map(name -> "routed with the " + name + " engine").orElse("kept the routes" + repair);
        }
    }

    /** Counts the blocks that were written, since they differed or were unknown. */
    record TablesWritten(int unicastBlocks, int multicastBlocks, int pkeyBlocks, int qosBlocks)
            implements ManagerEvent {
        @Override
        public String text() {
            return "wrote table blocks: %d unicast, %d multicast, %d P_Key, %d QoS"
                    .formatted(unicastBlocks, multicastBlocks, pkeyBlocks, qosBlocks);
        }
    }

    /** Counts the ports whose settings were written, and those that went from Init to Armed and on to Active. */
    record PortsActivated(int configured, int armed, int activated) implements ManagerEvent {
        @Override
        public String text() {
            return "ports: %d configured, %d armed, %d activated".formatted(configured, armed, activated);
        }
    }

    /** What a dry run would have set, in order. */
    record WouldChange(List<Change> changes) implements ManagerEvent {
        /** A node or port, and what would happen to it, such as {@code LID 0 -> 7}. */
        public record Change(String where, String what) {}

        @Override
        public String text() {
            return "would make " + Listing.count(changes.size(), "change");
        }
    }

    record SweepFinished(Outcome outcome, long gets, long sets) implements ManagerEvent {
        /** How a sweep ended. */
        public enum Outcome {
            UP("subnet up"),
            /** Some Sets failed, or the subnet changed meanwhile. Another sweep follows. */
            INCOMPLETE("the subnet is not fully configured yet"),
            /** Another manager is, or is about to be, the master. */
            DEFERRED("leaving the subnet to another manager"),
            /** Nothing answers at the manager's own port. Another sweep follows. */
            NO_LINK("the manager's port has no link"),
            DRY_RUN("dry run finished");

            private final String text;

            Outcome(String text) {
                this.text = text;
            }
        }

        @Override
        public String text() {
            return outcome.text + ", after " + Listing.count(gets, "Get") + " and " + Listing.count(sets, "Set");
        }
    }

    record TrapReceived(int number, int issuerLid) implements ManagerEvent {
        @Override
        public String text() {
            return "trap " + number + " from LID " + issuerLid;
        }
    }

    /** A problem is told when it appears, and not again while each sweep finds it. */
    record Problem(Notice notice) implements ManagerEvent {
        @Override
        public String text() {
            return notice.message();
        }
    }
}
