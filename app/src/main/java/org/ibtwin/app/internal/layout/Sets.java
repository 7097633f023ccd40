package org.ibtwin.app.internal.layout;

import java.util.stream.IntStream;

/** Disjoint sets of the numbers from 0, by union-find. */
final class Sets {
    private final int[] parent;

    Sets(int size) {
        parent = IntStream.range(0, size).toArray();
    }

    void join(int a, int b) {
        int one = least(a);
        int other = least(b);
        parent[Math.max(one, other)] = Math.min(one, other);
    }

    /** Returns the least member of a number's set. */
    int least(int member) {
        int at = member;
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        return at;
    }

    /** Returns each member's set. Sets count from 0, in the order of their least members. */
    int[] numbered() {
        int[] numbers = new int[parent.length];
        int sets = 0;
        for (int member = 0; member < parent.length; member++) {
            numbers[member] = least(member) == member ? sets++ : numbers[least(member)];
        }
        return numbers;
    }
}
