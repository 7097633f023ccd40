package org.ibtwin.bench.trial;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** The seeded choices of one run. */
final class Dice {
    private final Random random;

    Dice(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    boolean chance(double share) {
        return random.nextDouble() < share;
    }

    /** Includes both ends. */
    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    /** Makes each power of ten equally likely. */
    double magnitude(double least, double most) {
        return Math.exp(random.nextDouble(Math.log(least), Math.log(most)));
    }

    /** Draws from a log-normal distribution. */
    double around(double median, double spread) {
        return median * Math.exp(spread * random.nextGaussian());
    }

    long seed() {
        return random.nextLong();
    }

    <T> T oneOf(List<T> things) {
        return things.get(random.nextInt(things.size()));
    }

    <T> List<T> some(List<T> things, int count) {
        List<T> shuffled = new ArrayList<>(things);
        Collections.shuffle(shuffled, random);
        return new ArrayList<>(shuffled.subList(0, Math.min(count, things.size())));
    }
}
