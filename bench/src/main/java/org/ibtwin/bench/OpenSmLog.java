package org.ibtwin.bench;

import java.time.Duration;
import java.time.LocalTime;
import java.util.List;

/** Reads times from OpenSM's log, whose lines start with month, day, time of day and microseconds. */
final class OpenSmLog {
    private OpenSmLog() {}

    static double secondsBetween(List<String> log, String startMessage, String endMessage) {
        Duration between = Duration.between(timeOf(log, startMessage), timeOf(log, endMessage));
        return (between.isNegative() ? between.plusDays(1) : between).toNanos() / 1e9;
    }

    private static LocalTime timeOf(List<String> log, String message) {
        String[] words = log.stream()
                .filter(line -> line.contains(message))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("OpenSM never logged: " + message))
                .split(" +", 5);
        return LocalTime.parse(words[2]).plusNanos(1000 * Long.parseLong(words[3]));
    }
}
