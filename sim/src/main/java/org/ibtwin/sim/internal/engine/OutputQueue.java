package org.ibtwin.sim.internal.engine;

/**
 * The packets that wait for one lane of one output port: a queue for each input, served in turn, a packet at a time.
 *
 * <p>The packets themselves hold the links. The heads of the queues form the list of turns, so no step searches.
 */
final class OutputQueue {
    private final Packets packets;
    private final int[] lastFromInput;
    private int firstTurn = Packets.NONE;
    private int lastTurn = Packets.NONE;
    private int blocks;
    private long headSincePs;

    OutputQueue(Packets packets, int inputs) {
        this.packets = packets;
        this.lastFromInput = new int[inputs];
    }

    void add(long nowPs, int packet, int input) {
        if (isEmpty()) {
            headSincePs = nowPs;
        }
        blocks += LinkEnd.blocks(packets.wireBytes(packet));
        int ahead = lastFromInput[input];
        lastFromInput[input] = packet;
        packets.setNext(packet, Packets.NONE);
        if (ahead == Packets.NONE) {
            takeLastTurn(packet);
        } else {
            packets.setNext(ahead, packet);
        }
    }

    int peek() {
        return firstTurn;
    }

    int remove(long nowPs) {
        headSincePs = nowPs;
        int packet = firstTurn;
        blocks -= LinkEnd.blocks(packets.wireBytes(packet));
        firstTurn = packets.nextTurn(packet);
        int behind = packets.next(packet);
        if (behind == Packets.NONE) {
            lastFromInput[packets.inputPort(packet)] = Packets.NONE;
        } else {
            takeLastTurn(behind);
        }
        return packet;
    }

    boolean isEmpty() {
        return firstTurn == Packets.NONE;
    }

    long touch() {
        return headSincePs + lastFromInput[lastFromInput.length - 1];
    }

    int blocks() {
        return blocks;
    }

    long headSincePs() {
        return headSincePs;
    }

    /** Returns how much of one input's buffer the packets here take. */
    int blocksFrom(int input, int inputLane) {
        if (lastFromInput[input] == Packets.NONE) {
            return 0;
        }
        int head = firstTurn;
        while (packets.inputPort(head) != input) {
            head = packets.nextTurn(head);
        }
        int held = 0;
        for (int packet = head; packet != Packets.NONE; packet = packets.next(packet)) {
            held += packets.lane(packet) == inputLane ? LinkEnd.blocks(packets.wireBytes(packet)) : 0;
        }
        return held;
    }

    void visitFlows(FlowVisitor visitor) {
        for (int head = firstTurn; head != Packets.NONE; head = packets.nextTurn(head)) {
            int lastFlow = 0;
            for (int packet = head; packet != Packets.NONE; packet = packets.next(packet)) {
                int flow = packets.sourceLid(packet) << 16 | packets.destinationLid(packet);
                if (flow != lastFlow && !packets.isAnswer(packet)) {
                    lastFlow = flow;
                    visitor.visit(packets.sourceLid(packet), packets.destinationLid(packet));
                }
            }
        }
    }

    private void takeLastTurn(int packet) {
        packets.setNextTurn(packet, Packets.NONE);
        if (firstTurn == Packets.NONE) {
            firstTurn = packet;
        } else {
            packets.setNextTurn(lastTurn, packet);
        }
        lastTurn = packet;
    }
}
