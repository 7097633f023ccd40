package org.ibtwin.fabric.internal.observed;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.PortCounter;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a tool saw. Immutable. It has at most one reading for each name of a port or a node.
 *
 * @param source the file, or whatever else it came from
 * @param tool such as {@code ibqueryerrors}
 * @param time when it was taken, if the source says so
 * @param zeroElsewhere the counters that were zero on each cabled port that has no reading here. It is empty unless
 *     the tool swept the whole fabric and printed only what was not zero.
 * @param sweptNodes how many nodes such a tool says that it asked, or 0
 */
public record Snapshot(
        String source,
        String tool,
        Optional<Instant> time,
        Optional<Fabric> fabric,
        Optional<ForwardingTables> tables,
        List<PortReading> ports,
        List<NodeReading> nodes,
        List<ManagerReading> managers,
        List<PathReading> paths,
        Set<PortCounter> zeroElsewhere,
        int sweptNodes) {

    public static Builder of(String source, String tool) {
        return new Builder(source, tool);
    }

    public Builder toBuilder() {
        Builder copy = of(source, tool).zeroElsewhere(zeroElsewhere).sweptNodes(sweptNodes);
        time.ifPresent(copy::time);
        fabric.ifPresent(copy::fabric);
        tables.ifPresent(copy::tables);
        copy.ports.addAll(ports);
        copy.nodes.addAll(nodes);
        copy.managers.addAll(managers);
        copy.paths.addAll(paths);
        return copy;
    }

    public Snapshot withTime(Instant taken) {
        return toBuilder().time(taken).build();
    }

    public Snapshot withReadings(List<PortReading> ofPorts, List<NodeReading> ofNodes, List<PathReading> ofPaths) {
        return new Snapshot(
                source, tool, time, fabric, tables, ofPorts, ofNodes, managers, ofPaths, zeroElsewhere, sweptNodes);
    }

    /** Returns this without its claim of zeros for ports that it cannot have asked, as with {@code --switch}. */
    public Snapshot within(Fabric swept) {
        return zeroElsewhere.isEmpty() || sweptNodes == 0 ? this : SweepScope.narrow(this, swept);
    }

    /** Tells whether it holds anything but cabling and tables. */
    public boolean hasReadings() {
        return !(ports.isEmpty()
                && nodes.isEmpty()
                && managers.isEmpty()
                && paths.isEmpty()
                && zeroElsewhere.isEmpty());
    }

    /** Starts empty. */
    public static final class Builder {
        private final String source;
        private final String tool;
        private final List<PortReading> ports = new ArrayList<>();
        private final List<NodeReading> nodes = new ArrayList<>();
        private final List<ManagerReading> managers = new ArrayList<>();
        private final List<PathReading> paths = new ArrayList<>();
        private final EnumSet<PortCounter> zeroElsewhere = EnumSet.noneOf(PortCounter.class);
        private int sweptNodes;
        private @Nullable Instant time;
        private @Nullable Fabric fabric;
        private @Nullable ForwardingTables tables;

        private Builder(String source, String tool) {
            this.source = source;
            this.tool = tool;
        }

        public Builder time(Instant time) {
            this.time = time;
            return this;
        }

        public Builder fabric(Fabric fabric) {
            this.fabric = fabric;
            return this;
        }

        /** Sets the tables, and their fabric with them. */
        public Builder tables(ForwardingTables tables) {
            this.tables = tables;
            return fabric(tables.fabric());
        }

        public Builder add(PortReading port) {
            ports.add(port);
            return this;
        }

        public Builder add(NodeReading node) {
            nodes.add(node);
            return this;
        }

        public Builder add(ManagerReading manager) {
            managers.add(manager);
            return this;
        }

        public Builder add(PathReading path) {
            paths.add(path);
            return this;
        }

        public Builder zeroElsewhere(Collection<PortCounter> counters) {
            zeroElsewhere.clear();
            zeroElsewhere.addAll(counters);
            return this;
        }

        public Builder sweptNodes(int count) {
            sweptNodes = count;
            return this;
        }

        public Snapshot build() {
            return new Snapshot(
                    source,
                    tool,
                    Optional.ofNullable(time),
                    Optional.ofNullable(fabric),
                    Optional.ofNullable(tables),
                    List.copyOf(ports),
                    List.copyOf(nodes),
                    List.copyOf(managers),
                    List.copyOf(paths),
                    Collections.unmodifiableSet(zeroElsewhere.clone()),
                    sweptNodes);
        }
    }
}
