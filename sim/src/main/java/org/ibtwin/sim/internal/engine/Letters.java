package org.ibtwin.sim.internal.engine;

import java.util.Arrays;

/** Events for another shard, in a row, each with its time and its unit. */
final class Letters {
    private static final int TIME = 0;
    private static final int UNIT = 1;
    private static final int EVENT = 2;
    private static final int WORDS = 3;

    private long[] words = new long[WORDS];
    private int size;

    void add(long timePs, int unit, long event) {
        int at = WORDS * size++;
        if (at == words.length) {
            words = Arrays.copyOf(words, 2 * at);
        }
        words[at + TIME] = timePs;
        words[at + UNIT] = unit;
        words[at + EVENT] = event;
    }

    int size() {
        return size;
    }

    long timePs(int letter) {
        return words[WORDS * letter + TIME];
    }

    int unit(int letter) {
        return (int) words[WORDS * letter + UNIT];
    }

    long event(int letter) {
        return words[WORDS * letter + EVENT];
    }

    void setEvent(int letter, long event) {
        words[WORDS * letter + EVENT] = event;
    }

    void clear() {
        size = 0;
    }
}
