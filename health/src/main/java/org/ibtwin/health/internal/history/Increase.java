package org.ibtwin.health.internal.history;

/**
 * By how much a counter rose.
 *
 * @param seconds the time in which it did
 * @param isAtLeast whether the truth may be more, since the counter was reset or got stuck. An increase of at least 0
 *     is no sign of health.
 */
public record Increase(long amount, double seconds, boolean isAtLeast) {
    public double perSecond() {
        return amount / seconds;
    }

    public Increase plus(Increase other) {
        long sum = amount + other.amount;
        return new Increase(sum < 0 ? Long.MAX_VALUE : sum, seconds + other.seconds, isAtLeast || other.isAtLeast);
    }
}
