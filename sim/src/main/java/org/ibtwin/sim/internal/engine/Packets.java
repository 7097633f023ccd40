package org.ibtwin.sim.internal.engine;

import java.util.Arrays;
import java.util.Objects;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.MulticastTables;
import org.ibtwin.wire.internal.Headers;
import org.ibtwin.wire.internal.Opcode;
import org.ibtwin.wire.internal.Syndrome;
import org.jspecify.annotations.Nullable;

/** A pool of packets for one shard. A packet is an int handle to half a cache line of one array. */
final class Packets {
    static final int NONE = 0;

    static final int ACK_REQUEST = 1 << 24;

    /** Its queue pair has a second path: the BTH's MigReq bit, inverted. */
    static final int ARMED = 1 << 25;

    /** Switches may choose its way. */
    static final int ADAPTIVE = 1 << 26;

    static final int FECN = 1 << 27;

    /** The link that it has just crossed has spoilt it. */
    static final int DAMAGED = 1 << 28;

    /** An earlier link has, and it was cut through before that showed. */
    static final int MARKED_BAD = 1 << 29;

    /** It is one of several copies in a switch, and its cargo is their {@link Fanout}. */
    static final int COPY = 1 << 30;

    // The words of a packet, and the fields that share one.
    private static final int ROUTE = 0; // flags | lane << 20 | service level << 16 | destination LID
    private static final int SIZE = 1; // source LID << 16 | GRH | bytes of padding << 13 | wire bytes
    private static final int TRAIL = 2; // syndrome << 24 | switches passed << 8 | the port it came in by
    private static final int TRANSPORT = 3; // PSN << 8 | opcode
    private static final int NEXT = 4;
    private static final int NEXT_TURN = 5;
    private static final int KEY = 6; // P_Key << 16 | bits 32 to 47 of the time of birth
    private static final int BORN = 7;
    private static final int WORDS = 8;

    private static final int GRH = 1 << 15;
    private static final long BORN_MASK = (1L << 48) - 1;

    private int[] words = new int[2 * WORDS];
    private @Nullable Cargo[] cargoes = new Cargo[2];
    private int end = WORDS; // The first place is never used, so that 0 can mean NONE.

    /** A stack. With a chain through the packets, each would have to come into the cache before the next is known. */
    private int[] freed = new int[2];

    private int freedCount;

    static int wireBytes(Path path, Opcode opcode, int payloadBytes) {
        return opcode.packetBytes(payloadBytes) + (isMulticast(path) ? Headers.GRH_BYTES : 0);
    }

    private static boolean isMulticast(Path path) {
        return path.destinationLid() > Lids.MAX_UNICAST && path.destinationLid() <= MulticastTables.LAST_LID;
    }

    int create(long nowPs, Cargo cargo, Path path, Opcode opcode, int payloadBytes, long psn) {
        int packet = allocate(cargo);
        words[packet + ROUTE] = path.flags() | path.serviceLevel() << 16 | path.destinationLid();
        words[packet + SIZE] = path.sourceLid() << 16
                | (isMulticast(path) ? GRH : 0)
                | (-payloadBytes & 3) << 13
                | wireBytes(path, opcode, payloadBytes);
        words[packet + TRAIL] = Syndrome.ACK << 24;
        words[packet + TRANSPORT] = (int) psn << 8 | opcode.code();
        words[packet + KEY] = path.pkey() << 16 | ((int) (nowPs >>> 32) & 0xFFFF);
        words[packet + BORN] = (int) nowPs;
        return packet;
    }

    int createAnswer(long nowPs, Cargo cargo, Path path, int syndrome, long psn) {
        int packet = create(nowPs, cargo, path, Opcode.RC_ACKNOWLEDGE, 0, psn);
        words[packet + TRAIL] = syndrome << 24;
        return packet;
    }

    int copy(int packet, Cargo cargo) {
        int copy = allocate(cargo);
        System.arraycopy(words, packet, words, copy, WORDS);
        return copy;
    }

    /** Copies a packet of another pool, and returns its handle in this one. */
    int copyFrom(Packets other, int packet) {
        int copy = allocate(other.cargo(packet));
        System.arraycopy(other.words, packet, words, copy, WORDS);
        return copy;
    }

    void free(int packet) {
        cargoes[packet / WORDS] = null;
        freed[freedCount++] = packet;
    }

    /** Frees all packets. */
    void clear() {
        end = WORDS;
        freedCount = 0;
    }

    /** The array need not start on a cache line, so a packet may lie across two. */
    int touch(int packet) {
        return words[packet] ^ words[packet + WORDS - 1];
    }

    int touchCargoPlace(int packet) {
        return cargoes[packet / WORDS] == null ? 0 : 1;
    }

    int live() {
        return end / WORDS - 1 - freedCount;
    }

    Cargo cargo(int packet) {
        return Objects.requireNonNull(cargoes[packet / WORDS]);
    }

    void setCargo(int packet, Cargo cargo) {
        cargoes[packet / WORDS] = cargo;
    }

    /** Tells whether any of these flags is set. */
    boolean has(int packet, int flags) {
        return (words[packet + ROUTE] & flags) != 0;
    }

    void set(int packet, int flags) {
        words[packet + ROUTE] |= flags;
    }

    void clear(int packet, int flags) {
        words[packet + ROUTE] &= ~flags;
    }

    int destinationLid(int packet) {
        return words[packet + ROUTE] & 0xFFFF;
    }

    int sourceLid(int packet) {
        return words[packet + SIZE] >>> 16;
    }

    int serviceLevel(int packet) {
        return words[packet + ROUTE] >>> 16 & 0xF;
    }

    /** Returns the lane of the last link that the packet has crossed. */
    int lane(int packet) {
        return words[packet + ROUTE] >>> 20 & 0xF;
    }

    void setLane(int packet, int lane) {
        words[packet + ROUTE] = lane << 20 | (words[packet + ROUTE] & ~(0xF << 20));
    }

    int pkey(int packet) {
        return words[packet + KEY] >>> 16;
    }

    void setPkey(int packet, int pkey) {
        words[packet + KEY] = pkey << 16 | (words[packet + KEY] & 0xFFFF);
    }

    boolean hasGrh(int packet) {
        return (words[packet + SIZE] & GRH) != 0;
    }

    int wireBytes(int packet) {
        return words[packet + SIZE] & 0x1FFF;
    }

    int payloadBytes(int packet) {
        int headerBytes = opcode(packet).packetBytes(0) + (hasGrh(packet) ? Headers.GRH_BYTES : 0);
        return wireBytes(packet) - headerBytes - (words[packet + SIZE] >>> 13 & 3);
    }

    /** Notes that the packet has come into a switch, and returns how many it has been in. */
    int enterSwitch(int packet, int inputPort) {
        words[packet + TRAIL] = ((words[packet + TRAIL] & ~0xFF) + (1 << 8)) | inputPort;
        return switchesPassed(packet);
    }

    int switchesPassed(int packet) {
        return words[packet + TRAIL] >>> 8 & 0xFFFF;
    }

    int inputPort(int packet) {
        return words[packet + TRAIL] & 0xFF;
    }

    int syndrome(int packet) {
        return words[packet + TRAIL] >>> 24;
    }

    Opcode opcode(int packet) {
        return Opcode.of(words[packet + TRANSPORT] & 0xFF);
    }

    /** Tells whether it is an ACK, a NAK or word of congestion. */
    boolean isAnswer(int packet) {
        Opcode opcode = opcode(packet);
        return opcode == Opcode.RC_ACKNOWLEDGE || opcode == Opcode.CONGESTION_NOTIFICATION;
    }

    int psn(int packet) {
        return words[packet + TRANSPORT] >>> 8;
    }

    /** Returns the packet behind this one in its queue. */
    int next(int packet) {
        return words[packet + NEXT];
    }

    void setNext(int packet, int next) {
        words[packet + NEXT] = next;
    }

    /** For the head of a queue, returns the head of the queue whose turn comes next. */
    int nextTurn(int packet) {
        return words[packet + NEXT_TURN];
    }

    void setNextTurn(int packet, int next) {
        words[packet + NEXT_TURN] = next;
    }

    /** Returns how long ago the packet was made. It wraps at 281 s, far beyond any lifetime that a switch allows. */
    long agePs(int packet, long nowPs) {
        long bornPs = (long) words[packet + KEY] << 32 | Integer.toUnsignedLong(words[packet + BORN]);
        return (nowPs - bornPs) & BORN_MASK;
    }

    private int allocate(Cargo cargo) {
        int packet;
        if (freedCount > 0) {
            packet = freed[--freedCount];
        } else {
            if (end == words.length) {
                grow();
            }
            packet = end;
            end += WORDS;
        }
        cargoes[packet / WORDS] = cargo;
        return packet;
    }

    private void grow() {
        if (Events.argument(2L * end - 1) != 2 * end - 1) {
            throw new OutOfMemoryError("more packets are under way than one shard can hold");
        }
        words = Arrays.copyOf(words, 2 * end);
        cargoes = Arrays.copyOf(cargoes, 2 * cargoes.length);
        freed = Arrays.copyOf(freed, cargoes.length);
    }
}
