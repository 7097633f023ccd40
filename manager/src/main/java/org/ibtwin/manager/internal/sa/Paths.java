package org.ibtwin.manager.internal.sa;

import static org.ibtwin.wire.internal.PathRecord.DESTINATION_GID;
import static org.ibtwin.wire.internal.PathRecord.DESTINATION_LID;
import static org.ibtwin.wire.internal.PathRecord.P_KEY;
import static org.ibtwin.wire.internal.PathRecord.REVERSIBLE;
import static org.ibtwin.wire.internal.PathRecord.SERVICE_LEVEL;
import static org.ibtwin.wire.internal.PathRecord.SOURCE_GID;
import static org.ibtwin.wire.internal.PathRecord.SOURCE_LID;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Membership;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.trace.Hop;
import org.ibtwin.routing.trace.Outcome;
import org.ibtwin.routing.trace.Trace;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.MemberRecord;
import org.ibtwin.wire.internal.PathRecord;
import org.ibtwin.wire.internal.SaHeader;
import org.ibtwin.wire.internal.Struct;

/** Finds the path records of one query, by walking the forwarding tables. */
final class Paths {
    /** All paths of a large subnet would keep the manager from its work for minutes. */
    private static final int MOST_PATHS = 1 << 17;

    private final Directory directory;
    private final Query query;

    /** An end of a path. */
    private record Address(Port port, int lid) {}

    Paths(Directory directory, Query query) throws Refusal {
        this.directory = directory;
        this.query = query;
        Scale.PATH_MTU.requireValid(query);
        Scale.PATH_RATE.requireValid(query);
    }

    /** As in OpenSM, a Get yields the first path where there are several, and an unknown port has none. */
    List<Struct> betweenPorts() throws Refusal {
        List<List<Address>> sources = ends(SOURCE_GID, SOURCE_LID);
        List<List<Address>> destinations = ends(DESTINATION_GID, DESTINATION_LID);
        Refusal.unless(count(sources) * count(destinations) <= MOST_PATHS, SaHeader.STATUS_NO_RESOURCES);
        int asked = query.getOr(PathRecord.PATH_COUNT, 0);
        int perPair = asked == 0 ? MOST_PATHS : asked;
        return sources.stream()
                .flatMap(from ->
                        destinations.stream().flatMap(to -> paths(from, to).limit(perPair)))
                .limit(query.mad().method() == MadMethod.GET ? 1 : MOST_PATHS)
                .toList();
    }

    /** Returns the path into the group with this record, if it is what the query asks for. */
    List<Struct> toGroup(Struct group) {
        Struct path = echo().set(DESTINATION_LID, group.get(MemberRecord.GROUP_LID))
                .set(SOURCE_LID, query.getOr(SOURCE_LID, query.requester().lid()))
                .set(P_KEY, group.get(MemberRecord.P_KEY))
                .set(SERVICE_LEVEL, group.get(MemberRecord.SERVICE_LEVEL))
                .set(PathRecord.FLOW_LABEL, group.get(MemberRecord.FLOW_LABEL))
                .set(PathRecord.HOP_LIMIT, group.get(MemberRecord.HOP_LIMIT))
                .set(PathRecord.TRAFFIC_CLASS, group.get(MemberRecord.TRAFFIC_CLASS));
        query.gid(DESTINATION_GID).writeTo(path, DESTINATION_GID);
        (query.has(SOURCE_GID) ? query.gid(SOURCE_GID) : directory.gid(query.requester())).writeTo(path, SOURCE_GID);
        boolean fits = query.agreesIn(path, DESTINATION_LID, SERVICE_LEVEL)
                && Directory.isSamePartition(query.getOr(P_KEY, path.get(P_KEY)), path.get(P_KEY))
                && Scale.PATH_MTU.choose(query, group.get(MemberRecord.MTU), path)
                && Scale.PATH_RATE.choose(query, group.get(MemberRecord.RATE), path)
                && Scale.PATH_LIFETIME.choose(query, group.get(MemberRecord.LIFETIME), path);
        return fits ? List.of(path) : List.of();
    }

    /** Returns the addresses of each port that the query allows at one end. */
    private List<List<Address>> ends(Field gid, Field lid) throws Refusal {
        Optional<Port> byGid = query.has(gid) ? directory.withGid(query.gid(gid)) : Optional.empty();
        Optional<Port> byLid = query.has(lid) ? directory.withLid(query.get(lid)) : Optional.empty();
        Refusal.unless(byGid.isEmpty() || byLid.isEmpty() || byGid.equals(byLid), SaHeader.STATUS_INVALID_REQUEST);
        if (query.has(gid) != byGid.isPresent() || query.has(lid) != byLid.isPresent()) {
            return List.of();
        }
        return byGid.or(() -> byLid).map(List::of).orElse(directory.endPorts()).stream()
                .filter(port -> directory.sees(query.requester(), port))
                .map(port -> IntStream.range(port.lid(), port.lid() + port.lidCount())
                        .filter(each -> query.getOr(lid, each) == each)
                        .mapToObj(each -> new Address(port, each))
                        .toList())
                .toList();
    }

    private static long count(List<List<Address>> ends) {
        return ends.stream().mapToLong(List::size).sum();
    }

    /** Pairs each LID with each, first so that no LID comes twice, since those paths share the fewest links. */
    private Stream<Struct> paths(List<Address> from, List<Address> to) {
        int most = Math.max(from.size(), to.size());
        boolean shiftsSource = from.size() < to.size();
        return IntStream.range(0, from.size() * to.size()).boxed().flatMap(pair -> {
            int shifted = pair + pair / most;
            Address source = from.get((shiftsSource ? shifted : pair) % from.size());
            Address destination = to.get((shiftsSource ? pair : shifted) % to.size());
            return path(source, destination).stream();
        });
    }

    private Optional<Struct> path(Address source, Address destination) {
        Optional<Partition> partition = partition(source.port(), destination.port());
        Trace there = Trace.of(directory.routes(), source.port(), destination.lid());
        if (partition.isEmpty() || there.outcome() != Outcome.DELIVERED) {
            return Optional.empty();
        }
        int level = serviceLevel(source, destination, partition.get());
        Trace back = Trace.of(directory.routes(), destination.port(), source.lid());
        boolean reversible =
                back.outcome() == Outcome.DELIVERED && serviceLevel(destination, source, partition.get()) == level;
        Struct path = echo().set(SOURCE_LID, source.lid())
                .set(DESTINATION_LID, destination.lid())
                .set(REVERSIBLE, reversible)
                .set(P_KEY, query.getOr(P_KEY, key(source.port(), partition.get())))
                .set(SERVICE_LEVEL, level);
        directory.gid(source.port()).writeTo(path, SOURCE_GID);
        directory.gid(destination.port()).writeTo(path, DESTINATION_GID);

        // A connection uses one MTU both ways, and the way back may cross other switches.
        List<Port> crossed = new ArrayList<>(List.of(source.port(), destination.port()));
        for (Trace trace : reversible ? List.of(there, back) : List.of(there)) {
            for (Hop hop : trace.hops()) {
                crossed.addAll(List.of(hop.out(), hop.in()));
            }
        }
        int lifetime = there.hops().isEmpty() ? 0 : directory.packetLifetime();
        boolean fits = (reversible || query.getOr(REVERSIBLE, 0) == 0)
                && query.agreesIn(path, SERVICE_LEVEL)
                && Scale.PATH_MTU.choose(query, directory.mtuCode(crossed), path)
                && Scale.PATH_RATE.choose(query, directory.rateCode(crossed), path)
                && Scale.PATH_LIFETIME.choose(query, lifetime, path);
        return fits ? Optional.of(path) : Optional.empty();
    }

    private Optional<Partition> partition(Port source, Port destination) {
        return directory.partitions().access(source, destination).through().stream()
                .filter(partition -> Directory.isSamePartition(query.getOr(P_KEY, partition.pkey()), partition.pkey()))
                .findFirst();
    }

    /** Returns the P_Key as it stands in the port's table, where its driver will look for it. */
    private int key(Port port, Partition partition) {
        boolean full = directory.partitions().membership(port, partition) == Membership.FULL;
        return partition.pkey() | (full ? Partition.FULL_MEMBER_BIT : 0);
    }

    /** Routes on several lanes are free of deadlock only on their own levels. */
    private int serviceLevel(Address source, Address destination, Partition partition) {
        Routes routes = directory.routes();
        return routes.virtualLanes() > 1
                ? routes.serviceLevels().of(source.port(), destination.lid())
                : query.getOr(SERVICE_LEVEL, partition.serviceLevel());
    }

    /** Starts a record with the components that mean nothing within a subnet, as the query gave them. */
    private Struct echo() {
        Struct path = PathRecord.LAYOUT.newRecord();
        Stream.of(
                        PathRecord.SERVICE_ID_HIGH,
                        PathRecord.SERVICE_ID_LOW,
                        PathRecord.FLOW_LABEL,
                        PathRecord.TRAFFIC_CLASS)
                .forEach(component -> path.set(component, query.getOr(component, 0)));
        return path;
    }
}
