package org.ibtwin.workload.internal.collective;

import java.util.function.IntUnaryOperator;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * An AllReduce up and down two trees of hosts, each with half of the data. The inner nodes of one are the leaves of the
 * other, so no adapter sends more than twice its data. Each rail has its own pair of trees, and within a host a chain
 * leads to the member on that rail.
 */
record DoubleBinaryTree(Group group, Chunking chunking) {
    Step allReduce(int member, Span buffer) {
        int trees = 2 * group.rails();
        return Step.together(trees, tree -> upAndDown(member, tree, buffer.part(tree, trees)));
    }

    /**
     * Sums that ran far ahead of results would crowd the links first one way and then the other, so a rank hands up only
     * a little more than it takes to fill the tree.
     */
    private Step upAndDown(int member, int tree, Span share) {
        Branch branch = branch(member, tree / 2, tree % 2 == 1);
        int depth = Integer.SIZE - Integer.numberOfLeadingZeros(group.hosts()) + group.size() / group.hosts();
        long chunks = chunking.inPipeline(share.bytes(), 2 * depth);
        // One host has one pair of trees, which must fill its link as those of all rails would.
        int ahead = 3 * depth * (group.hosts() == 1 ? group.size() : 1);
        int self = group.rank(member);
        int up = group.channel(2 * tree);
        int down = group.channel(2 * tree + 1);
        LongFunction<Step> rise = chunk -> Step.sequence(
                chunk < ahead ? Step.NOTHING : Step.await(self, up), branch.passUp(up, share.part(chunk, chunks)));
        LongFunction<Step> fall = chunk -> Step.sequence(
                branch.passDown(down, share.part(chunk, chunks)),
                chunk + ahead < chunks ? Step.release(self, up) : Step.NOTHING);
        return branch.isRoot()
                ? new Step.Sequence(chunks, chunk -> Step.sequence(rise.apply(chunk), fall.apply(chunk)))
                : Step.together(new Step.Sequence(chunks, rise), new Step.Sequence(chunks, fall));
    }

    private Branch branch(int member, int rail, boolean isSecond) {
        int host = group.hostOf(member);
        int behind = group.memberAt(host, group.railOf(member) + 1);
        int head = group.memberAt(host, rail);
        IntStream chain = behind == head ? IntStream.empty() : IntStream.of(group.rank(behind));
        if (member != head) {
            return new Branch(group.rank(group.memberAt(host, group.railOf(member) - 1)), chain.toArray());
        }
        int node = isSecond ? swap(host, -1) : host;
        IntUnaryOperator rankOf = other -> group.rank(group.memberAt(isSecond ? swap(other, 1) : other, rail));
        return new Branch(
                node == 0 ? Branch.NO_PARENT : rankOf.applyAsInt(parent(node)),
                IntStream.concat(chain, children(node).map(rankOf)).toArray());
    }

    /** Odd nodes are leaves. A mirror swaps them with the even ones, and where their number is odd, a shift does. */
    private int swap(int index, int shift) {
        int hosts = group.hosts();
        return hosts % 2 == 0 ? hosts - 1 - index : Math.floorMod(index + shift, hosts);
    }

    /** Nodes are numbered from left to right, so that neighbours are near. A node's lowest set bit is its height. */
    private int parent(int node) {
        int height = Integer.lowestOneBit(node);
        int above = (node ^ height) | (height << 1);
        return above < group.hosts() ? above : node ^ height;
    }

    private IntStream children(int node) {
        return IntStream.iterate(1, distance -> distance < group.hosts(), distance -> 2 * distance)
                .flatMap(distance -> IntStream.of(node - distance, node + distance))
                .filter(other -> other > 0 && other < group.hosts() && parent(other) == node);
    }
}
