package org.ibtwin.manager.internal.sa;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.ibtwin.fabric.Port;
import org.ibtwin.manager.internal.SubnetManager;
import org.ibtwin.manager.internal.SubnetSnapshot;
import org.ibtwin.wire.internal.ClassPortInfo;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Gid;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.MadClient;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.MadStatus;
import org.ibtwin.wire.internal.MemberRecord;
import org.ibtwin.wire.internal.PathRecord;
import org.ibtwin.wire.internal.SaHeader;
import org.ibtwin.wire.internal.SaLayout;
import org.ibtwin.wire.internal.SaRecords;
import org.ibtwin.wire.internal.SaTable;
import org.ibtwin.wire.internal.Struct;
import org.jspecify.annotations.Nullable;

/** Answers the hosts' queries from a manager's snapshot, and has the manager write the trees of multicast groups. */
public final class SubnetAdministrator implements MadClient {
    /** That of OpenSM. */
    public static final long DEFAULT_KEY = 1;

    /** Hosts join in crowds, and one writing of the tables serves all that came within this time. */
    private static final long GATHERING_PS = 1_000_000_000;

    /** Multicast, and the search for ports by some of their capabilities. */
    private static final int CAPABILITIES = 1 << 9 | 1 << 13;

    /** MulticastFDBTop, a search by any field of a port, extended speeds, the second mask, send-only full members. */
    private static final int CAPABILITIES2 = 1 << 3 | 1 << 6 | 1 << 7 | 1 << 10 | 1 << 12;

    /** The code for about a second. */
    private static final int RESPONSE_TIME = 18;

    private final SubnetManager manager;
    private final long key;
    private final Queue<Datagram> outbox = new ArrayDeque<>();
    private Groups groups = new Groups();
    private @Nullable Directory directory;
    private long treesDuePs = NEVER;

    private record Kind(SaLayout layout, Finder finder) {}

    @FunctionalInterface
    private interface Finder {
        List<Struct> find(Directory subnet, Query query) throws Refusal;
    }

    private final List<Kind> kinds = List.of(
            new Kind(PathRecord.LAYOUT, this::paths),
            new Kind(MemberRecord.LAYOUT, (subnet, query) -> groups.find(query, subnet)),
            new Kind(SaRecords.NODE, (subnet, query) -> new SubnetRecords(subnet, query).nodes()),
            new Kind(SaRecords.PORT, (subnet, query) -> new SubnetRecords(subnet, query).ports()),
            new Kind(SaRecords.LINK, (subnet, query) -> new SubnetRecords(subnet, query).links()),
            new Kind(SaRecords.SWITCH, (subnet, query) -> new SubnetRecords(subnet, query).switches()),
            new Kind(SaRecords.MANAGER, (subnet, query) -> new SubnetRecords(subnet, query).managers()),
            new Kind(SaRecords.UNICAST_TABLE, (subnet, query) -> new SubnetRecords(subnet, query).unicastTables()));

    /** @param key what a requester must give to be trusted */
    public SubnetAdministrator(SubnetManager manager, long key) {
        this.manager = manager;
        this.key = key;
    }

    /** Responses and requests from unknown LIDs get no answer; nor, as the specification demands, do wrong keys. */
    @Override
    public void receive(long nowPs, Datagram datagram) {
        Mad request = datagram.mad();
        long givenKey = request.whole().getLong(SaHeader.SM_KEY);
        if (request.isResponse() || (givenKey != 0 && givenKey != key)) {
            return;
        }
        follow(nowPs)
                .ifPresent(subnet -> subnet.withLid(datagram.sourceLid())
                        .map(requester -> answer(nowPs, request, requester, subnet))
                        .ifPresent(answer -> outbox.add(datagram.reply(answer))));
    }

    @Override
    public void wake(long nowPs) {
        if (directory != null) {
            follow(nowPs);
        }
        if (treesDuePs <= nowPs) {
            treesDuePs = NEVER;
            manager.setMulticastGroups(groups.members());
        }
    }

    @Override
    public @Nullable Datagram poll() {
        return outbox.poll();
    }

    @Override
    public long nextDeadlinePs() {
        return treesDuePs;
    }

    /** Catches up with the manager. Members belong to one mastership, since hosts join again under each new master. */
    private Optional<Directory> follow(long nowPs) {
        Optional<SubnetSnapshot> snapshot = manager.snapshot();
        if (snapshot.equals(Optional.ofNullable(directory).map(Directory::snapshot))) {
            return Optional.ofNullable(directory);
        }
        if (!groups.members().isEmpty()) {
            writeTreesSoon(nowPs);
        }
        directory = snapshot.map(Directory::new).orElse(null);
        if (directory == null) {
            groups = new Groups();
        } else {
            groups.update(directory);
        }
        return Optional.ofNullable(directory);
    }

    private void writeTreesSoon(long nowPs) {
        treesDuePs = Math.min(treesDuePs, nowPs + GATHERING_PS);
    }

    private Mad answer(long nowPs, Mad request, Port requester, Directory subnet) {
        try {
            Refusal.unless(request.classVersion() == MadClass.version(MadClass.ADMINISTRATION), MadStatus.BAD_VERSION);
            List<Struct> records = switch (request.method()) {
                case MadMethod.GET -> List.of(single(request, requester, subnet));
                case MadMethod.GET_TABLE -> find(request, requester, subnet);
                case MadMethod.SET, MadMethod.DELETE -> List.of(joinOrLeave(nowPs, request, requester, subnet));
                default -> throw new Refusal(MadStatus.UNSUPPORTED_METHOD);
            };
            return SaTable.answer(request, MadStatus.OK, records);
        } catch (Refusal refusal) {
            return SaTable.answer(request, refusal.status(), List.of());
        }
    }

    private Struct single(Mad request, Port requester, Directory subnet) throws Refusal {
        if (request.attribute() == ClassPortInfo.ID) {
            return classPortInfo();
        }
        List<Struct> records = find(request, requester, subnet);
        Refusal.unless(!records.isEmpty(), SaHeader.STATUS_NO_RECORDS);
        Refusal.unless(records.size() == 1, SaHeader.STATUS_TOO_MANY_RECORDS);
        return records.getFirst();
    }

    private List<Struct> find(Mad request, Port requester, Directory subnet) throws Refusal {
        for (Kind kind : kinds) {
            if (kind.layout().id() == request.attribute()) {
                return kind.finder().find(subnet, Query.of(kind.layout(), request, requester));
            }
        }
        throw new Refusal(MadStatus.UNSUPPORTED_ATTRIBUTE);
    }

    private Struct joinOrLeave(long nowPs, Mad request, Port requester, Directory subnet) throws Refusal {
        Refusal.unless(request.attribute() == MemberRecord.LAYOUT.id(), MadStatus.UNSUPPORTED_ATTRIBUTE);
        Query query = Query.of(MemberRecord.LAYOUT, request, requester);
        Struct record = request.method() == MadMethod.SET ? groups.join(query, subnet) : groups.leave(query, subnet);
        writeTreesSoon(nowPs);
        return record;
    }

    private List<Struct> paths(Directory subnet, Query query) throws Refusal {
        Paths paths = new Paths(subnet, query);
        Gid destination = query.gid(PathRecord.DESTINATION_GID);
        if (!query.has(PathRecord.DESTINATION_GID) || !destination.isMulticast()) {
            return paths.betweenPorts();
        }
        return groups.visibleRecord(destination, query.requester(), subnet)
                .map(paths::toGroup)
                .orElse(List.of());
    }

    private static Struct classPortInfo() {
        return Struct.zeros(ClassPortInfo.BYTES)
                .set(ClassPortInfo.BASE_VERSION, Mad.BASE_VERSION)
                .set(ClassPortInfo.CLASS_VERSION, MadClass.version(MadClass.ADMINISTRATION))
                .set(ClassPortInfo.CAPABILITY_MASK, CAPABILITIES)
                .set(ClassPortInfo.CAPABILITY_MASK2, CAPABILITIES2)
                .set(ClassPortInfo.RESPONSE_TIME, RESPONSE_TIME);
    }
}
