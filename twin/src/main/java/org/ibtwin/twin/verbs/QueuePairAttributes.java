package org.ibtwin.twin.verbs;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.engine.Retries;

/**
 * The settings of a queue pair, with the codes of {@code ibv_qp_attr}. Immutable. The MTU, the ACK timeout and the retry
 * count are the cluster's {@link SimulationSettings} unless they are set here.
 */
public final class QueuePairAttributes {
    private static final long TIMEOUT_UNIT_PS = 4_096_000;
    private static final int MOST_DEPTH = 1 << 20;

    private enum Key {
        SEND_DEPTH,
        RECEIVE_DEPTH,
        PARTITION,
        Q_KEY,
        MTU,
        ACK_TIMEOUT,
        RETRY_COUNT,
        RNR_RETRY_COUNT,
        RNR_TIMER,
        MOST_FETCHES
    }

    private final Map<Key, Integer> values;
    private final Set<Access> access;

    private QueuePairAttributes(Map<Key, Integer> values, Set<Access> access) {
        this.values = values;
        this.access = access;
    }

    public static QueuePairAttributes defaults() {
        return new QueuePairAttributes(Map.of(), Set.of(Access.values()));
    }

    /** Sets how many sends and receives may be posted and not yet polled: by default 128 of each. */
    public QueuePairAttributes withDepths(int sends, int receives) {
        return with(Key.SEND_DEPTH, Ranges.require("a queue's depth", sends, 0, MOST_DEPTH))
                .with(Key.RECEIVE_DEPTH, Ranges.require("a queue's depth", receives, 0, MOST_DEPTH));
    }

    /** Names the partition by its P_Key, whose top bit is ignored. By default it is the first in the port's table. */
    public QueuePairAttributes withPartition(int pkey) {
        return with(Key.PARTITION, Ranges.require("a P_Key", pkey, 1, 0xFFFF));
    }

    /** Sets the key that a datagram must bring: by default 0x11111111. */
    public QueuePairAttributes withQkey(int qkey) {
        return with(Key.Q_KEY, qkey);
    }

    /** Limits what the peer may do, whatever a memory key allows. By default there is no such limit. */
    public QueuePairAttributes withAccess(Access... rights) {
        return new QueuePairAttributes(values, Set.copyOf(List.of(rights)));
    }

    /** Sets the most payload in a packet of a connection: 256, 512, 1024, 2048 or 4096. Both ends must agree. */
    public QueuePairAttributes withMtuBytes(int bytes) {
        if (Integer.bitCount(Ranges.require("an MTU", bytes, 256, 4096)) != 1) {
            throw new VerbsException("an MTU is a power of two, not " + bytes);
        }
        return with(Key.MTU, bytes);
    }

    /** Has it wait 4.096 µs times two to the power of this for an ACK; or with 0, for ever. */
    public QueuePairAttributes withAckTimeoutCode(int code) {
        return with(Key.ACK_TIMEOUT, Ranges.require("the code of an ACK timeout", code, 0, 31));
    }

    /** Sets how often in a row it sends again after a loss, before it migrates or fails: 0 to 7. */
    public QueuePairAttributes withRetryCount(int count) {
        return with(Key.RETRY_COUNT, Ranges.require("a retry count", count, 0, 7));
    }

    /** Sets how often it sends again to a peer that has no receive posted: 0 to 6, or by default 7, which is for ever. */
    public QueuePairAttributes withRnrRetryCount(int count) {
        return with(Key.RNR_RETRY_COUNT, Ranges.require("a retry count", count, 0, Retries.FOR_EVER));
    }

    /** Sets how long its peer must wait when this end has no receive posted. The default, 12, is 0.64 ms. */
    public QueuePairAttributes withRnrTimerCode(int code) {
        return with(Key.RNR_TIMER, Ranges.require("the code of an RNR timer", code, 0, 31));
    }

    /** Sets how many READs and atomics may await their answers, as {@code max_rd_atomic} does: by default 16. */
    public QueuePairAttributes withMostReadsAndAtomics(int count) {
        return with(Key.MOST_FETCHES, Ranges.require("the number of READs and atomics", count, 1, 255));
    }

    int sendDepth() {
        return values.getOrDefault(Key.SEND_DEPTH, 128);
    }

    int receiveDepth() {
        return values.getOrDefault(Key.RECEIVE_DEPTH, 128);
    }

    int pkeyIndexAt(DevicePort port) {
        Integer partition = values.get(Key.PARTITION);
        return partition == null ? 0 : port.indexOf(partition);
    }

    int qkey() {
        return values.getOrDefault(Key.Q_KEY, 0x1111_1111);
    }

    Set<Access> access() {
        return access;
    }

    int mtuBytes(SimulationSettings settings) {
        return values.getOrDefault(Key.MTU, settings.mtuBytes());
    }

    int rnrTimerCode() {
        return values.getOrDefault(Key.RNR_TIMER, 12);
    }

    Retries retries(SimulationSettings settings) {
        Integer code = values.get(Key.ACK_TIMEOUT);
        return new Retries(
                settings.ackEvery(),
                code == null ? settings.ackTimeoutPs() : timeoutPs(code),
                values.getOrDefault(Key.RETRY_COUNT, settings.retryCount()),
                values.getOrDefault(Key.RNR_RETRY_COUNT, Retries.FOR_EVER),
                values.getOrDefault(Key.MOST_FETCHES, 16));
    }

    private static long timeoutPs(int code) {
        return code == 0 ? Long.MAX_VALUE : TIMEOUT_UNIT_PS << code;
    }

    private QueuePairAttributes with(Key key, int value) {
        Map<Key, Integer> changed = new EnumMap<>(Key.class);
        changed.putAll(values);
        changed.put(key, value);
        return new QueuePairAttributes(changed, access);
    }
}
