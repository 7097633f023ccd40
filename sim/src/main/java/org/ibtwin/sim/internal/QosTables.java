package org.ibtwin.sim.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Qos;
import org.ibtwin.fabric.Routes;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.SlToVlTable;
import org.ibtwin.wire.internal.VlArbitrationTable;

/** Gives the ports of a subnet their lane maps and arbitration tables, as its manager would have. */
public final class QosTables {
    private static final int ROOM = TableAgent.ARBITRATION_CAPACITY;
    private static final int LANES = Subnet.USUAL_LANES;

    private QosTables() {}

    /** Returns how many lanes the tables may use. */
    public static int install(Subnet subnet, Qos qos) {
        Qos fitted = qos.withAllPorts(tables -> fitted(tables, subnet.laneCapacity()));
        subnet.firstRoutes().ifPresent(routes -> requireLanesApart(routes, fitted.switchPorts()));
        for (Port port : subnet.fabric().ports()) {
            if (port.isLinked()) {
                write(subnet, port, fitted.of(port));
            }
        }
        return subnet.laneCapacity();
    }

    /** Returns the tables for links of at most so many lanes. */
    public static Qos narrowed(Qos qos, int lanes) {
        return qos.withAllPorts(tables -> tables.withHigh(withoutFiller(tables.high()))
                .withLow(withoutFiller(tables.low()))
                .onLanes(lanes));
    }

    /** Tells where the tables do not do what they seem to. */
    public static List<Notice> warnings(Qos qos) {
        return Stream.of(qos.endPorts(), qos.switchPorts())
                .flatMap(tables -> warnings(tables).stream())
                .distinct()
                .toList();
    }

    /** Tells which of these service levels are dropped, of those from 8 on. Tables often drop them all on purpose. */
    public static List<Notice> ofRareLevels(Qos qos, List<Integer> levels) {
        return Stream.of(qos.endPorts(), qos.switchPorts())
                .flatMap(tables ->
                        ofDropped(
                                tables,
                                IntStream.range(LANES, tables.lanes().size()).filter(levels::contains))
                                .stream())
                .distinct()
                .toList();
    }

    private static List<Notice> warnings(Qos.Tables tables) {
        List<Notice> warnings = new ArrayList<>();
        if (lanesInUse(tables).anyMatch(lane -> lane >= LANES && lane != Qos.DISCARD)) {
            warnings.add(new Notice(
                    "qos-lanes-wrap", "ports have " + LANES + " data lanes, so higher lane numbers wrap around to 0"));
        }
        if (withoutFiller(tables.high()).size() > ROOM
                || withoutFiller(tables.low()).size() > ROOM) {
            warnings.add(new Notice(
                    "qos-table-cut", "ports hold " + ROOM + " entries of an arbitration table; the rest are left out"));
        }
        if (tables.highLimit() > 0 && tables.high().stream().allMatch(share -> share.weight() == 0)) {
            warnings.add(new Notice(
                    "qos-no-high-table", "the high limit does nothing, since no lane has a weight in the high table"));
        }
        warnings.addAll(ofDropped(tables, IntStream.range(0, LANES)));
        return warnings;
    }

    private static List<Notice> ofDropped(Qos.Tables tables, IntStream levels) {
        Qos.Tables fitted = fitted(tables, LANES);
        List<Integer> dropped = levels.filter(
                        level -> !isServed(fitted, fitted.lanes().get(level)))
                .boxed()
                .toList();
        return dropped.isEmpty()
                ? List.of()
                : List.of(new Notice(
                        "qos-level-dropped",
                        "any packet on service level " + Listing.of(dropped, LANES)
                                + " is dropped, since its lane is 15 or has no weight"));
    }

    /** The weight of a lane that wraps around goes to another, and so changes the shares. */
    private static Stream<Integer> lanesInUse(Qos.Tables tables) {
        Stream<Qos.Share> held = Stream.concat(
                tables.high().stream().limit(ROOM), tables.low().stream().limit(ROOM));
        return Stream.concat(
                tables.lanes().stream().limit(LANES),
                held.filter(share -> share.weight() > 0).map(Qos.Share::lane));
    }

    /** OpenSM's template lists 15 lanes. Nobody misses the entries past a port's room that could not have served. */
    private static List<Qos.Share> withoutFiller(List<Qos.Share> shares) {
        return Stream.concat(
                        shares.stream().limit(ROOM),
                        shares.stream().skip(ROOM).filter(share -> share.weight() > 0 && share.lane() < LANES))
                .toList();
    }

    private static boolean isServed(Qos.Tables tables, int lane) {
        return Stream.concat(tables.high().stream(), tables.low().stream())
                .anyMatch(share -> share.lane() == lane && share.weight() > 0);
    }

    private static Qos.Tables fitted(Qos.Tables tables, int lanes) {
        return tables.withHigh(tables.high().stream().limit(ROOM).toList())
                .withLow(tables.low().stream().limit(ROOM).toList())
                .onLanes(lanes);
    }

    private static void requireLanesApart(Routes routes, Qos.Tables tables) {
        int levels = routes.virtualLanes();
        List<Integer> lanes = tables.lanes().subList(0, levels);
        if (levels > 1
                && lanes.stream()
                                .filter(lane -> isServed(tables, lane))
                                .distinct()
                                .count()
                        < levels) {
            throw new InputException("the routes avoid deadlock by service levels 0 to " + (levels - 1)
                    + ", so each of those needs a lane of its own, with a weight; change the tables, or give --vls 1");
        }
    }

    private static void write(Subnet subnet, Port port, Qos.Tables tables) {
        int allInputs = SlToVlTable.ALL_INPUTS | SlToVlTable.modifier(0, port.number());
        subnet.write(port, SlToVlTable.ID, allInputs, SlToVlTable.of(tables.lanes()));
        subnet.live(port).settings().set(PortInfo.VL_HIGH_LIMIT, tables.highLimit());
        write(subnet, port, VlArbitrationTable.LOW_BLOCK, tables.low());
        write(subnet, port, VlArbitrationTable.HIGH_BLOCK, tables.high());
    }

    private static void write(Subnet subnet, Port port, int block, List<Qos.Share> shares) {
        subnet.write(
                port,
                VlArbitrationTable.ID,
                VlArbitrationTable.modifier(block, port.number()),
                VlArbitrationTable.of(ROOM, shares, Qos.Share::lane, Qos.Share::weight));
    }
}
