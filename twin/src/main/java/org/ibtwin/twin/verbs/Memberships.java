package org.ibtwin.twin.verbs;

import static org.ibtwin.wire.internal.MemberRecord.FLOW_LABEL;
import static org.ibtwin.wire.internal.MemberRecord.GROUP_GID;
import static org.ibtwin.wire.internal.MemberRecord.JOIN_STATE;
import static org.ibtwin.wire.internal.MemberRecord.PORT_GID;
import static org.ibtwin.wire.internal.MemberRecord.P_KEY;
import static org.ibtwin.wire.internal.MemberRecord.Q_KEY;
import static org.ibtwin.wire.internal.MemberRecord.SERVICE_LEVEL;
import static org.ibtwin.wire.internal.MemberRecord.TRAFFIC_CLASS;

import java.net.Inet6Address;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibtwin.sim.internal.Attachment;
import org.ibtwin.twin.internal.scenario.Testbed;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Gid;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.MadClient;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.MadStatus;
import org.ibtwin.wire.internal.MemberRecord;
import org.ibtwin.wire.internal.SaHeader;
import org.ibtwin.wire.internal.Struct;
import org.jspecify.annotations.Nullable;

/** Joins and leaves multicast groups for the queue pairs of one port, by asking the subnet administrator. */
final class Memberships {
    private static final Duration ANSWER_TIME = Duration.ofSeconds(1);

    private final DevicePort port;
    private final Map<Gid, Set<QueuePair>> members = new LinkedHashMap<>();
    private long transactions;

    Memberships(DevicePort port) {
        this.port = port;
    }

    /** Reads a multicast GID, which is written like an IPv6 address. */
    static Gid parse(String text) {
        try {
            if (Inet6Address.ofLiteral(text) instanceof Inet6Address address && address.isMulticastAddress()) {
                ByteBuffer halves = ByteBuffer.wrap(address.getAddress());
                return new Gid(halves.getLong(), halves.getLong());
            }
        } catch (IllegalArgumentException _) {
            // It gets the same advice as an address that is no group's.
        }
        throw new VerbsException("'" + text + "' is no multicast GID; write one such as ff12::1");
    }

    /** Creates the group if need be, and returns once the switches have its tree. */
    MulticastGroup join(QueuePair pair, String name, int pkey, int qkey) {
        Gid gid = parse(name);
        Mad request = request(MadMethod.SET, gid);
        request.data().set(P_KEY, pkey).set(Q_KEY, qkey);
        request.whole()
                .set(
                        SaHeader.COMPONENT_MASK,
                        MemberRecord.LAYOUT.mask(
                                GROUP_GID,
                                PORT_GID,
                                JOIN_STATE,
                                P_KEY,
                                Q_KEY,
                                SERVICE_LEVEL,
                                FLOW_LABEL,
                                TRAFFIC_CLASS));
        Mad answer = ask(request)
                .orElseThrow(() -> new VerbsException(port + " cannot join " + name + ": no subnet manager answers"));
        if (answer.status() != MadStatus.OK) {
            throw new VerbsException("the subnet manager refuses " + port + " for " + name
                    + "; the group may have another Q_Key or partition, or a higher rate or MTU");
        }
        members.computeIfAbsent(gid, _ -> new HashSet<>()).add(pair);
        Struct group = answer.data();
        return new MulticastGroup(name, group.get(MemberRecord.GROUP_LID), group.get(Q_KEY), group.get(SERVICE_LEVEL));
    }

    void leave(QueuePair pair, MulticastGroup group) {
        leave(pair, parse(group.gid()));
    }

    void leaveAll(QueuePair pair) {
        members.keySet().forEach(gid -> leave(pair, gid));
    }

    /** The port leaves with its last queue pair. If no manager hears of it, packets still come, and are dropped. */
    private void leave(QueuePair pair, Gid gid) {
        Set<QueuePair> pairs = members.get(gid);
        if (pairs != null && pairs.remove(pair) && pairs.isEmpty()) {
            ask(request(MadMethod.DELETE, gid));
        }
    }

    private Mad request(int method, Gid group) {
        Mad request = Mad.request(MadClass.ADMINISTRATION, method, MemberRecord.LAYOUT.id(), 0)
                .setTransactionId(++transactions);
        request.whole().set(SaHeader.COMPONENT_MASK, MemberRecord.LAYOUT.mask(GROUP_GID, PORT_GID, JOIN_STATE));
        Struct record = request.data().set(JOIN_STATE, MemberRecord.FULL_MEMBER);
        group.writeTo(record, GROUP_GID);
        port.gid().writeTo(record, PORT_GID);
        return request;
    }

    private Optional<Mad> ask(Mad request) {
        Cluster cluster = port.device.cluster;
        Testbed testbed = cluster.testbed;
        Question question = new Question(Datagram.to(testbed.subnet().smLid(port.port()), request));
        try (Attachment _ = testbed.plane().host(port.port(), false, question)) {
            if (cluster.runUntil(() -> question.answer != null, ANSWER_TIME)) {
                cluster.runUntil(testbed::areManagersIdle, cluster.patience());
            }
        }
        return Optional.ofNullable(question.answer);
    }

    /** A client that sends one MAD, and keeps the answer. */
    private static final class Question implements MadClient {
        private @Nullable Datagram unsent;
        private @Nullable Mad answer;

        Question(Datagram request) {
            unsent = request;
        }

        @Override
        public void receive(long nowPs, Datagram datagram) {
            answer = datagram.mad();
        }

        @Override
        public void wake(long nowPs) {}

        @Override
        public @Nullable Datagram poll() {
            Datagram next = unsent;
            unsent = null;
            return next;
        }

        @Override
        public long nextDeadlinePs() {
            return NEVER;
        }
    }
}
