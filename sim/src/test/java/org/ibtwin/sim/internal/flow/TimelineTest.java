package org.ibtwin.sim.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimelineTest {
    private final Timeline timeline = new Timeline();
    private final List<Integer> fired = new ArrayList<>();

    /** With few times the timers share moments, and with many the times crowd each other out of the hash table. */
    @ParameterizedTest
    @ValueSource(ints = {1, 5, 300, 2_000, 1_000_000})
    void timersFireByTimeAndThenInTheOrderInWhichTheyWereLastSet(int times) {
        Random random = new Random(times);
        List<Timeline.Timer> timers = IntStream.range(0, 3_000)
                .mapToObj(id -> Timeline.Timer.of(() -> fired.add(id)))
                .toList();
        Map<Integer, Long> duePs = new LinkedHashMap<>();
        for (int change = 0; change < 20_000; change++) {
            int id = random.nextInt(timers.size());
            duePs.remove(id);
            if (random.nextInt(4) == 0) {
                timeline.cancel(timers.get(id));
            } else {
                duePs.put(id, (long) random.nextInt(times));
                timeline.set(timers.get(id), duePs.get(id));
            }
        }

        while (timeline.nextPs() != Timeline.NEVER) {
            timeline.runNext();
            assertThat(timeline.nowPs()).isEqualTo(duePs.get(fired.getLast()));
        }

        assertThat(fired)
                .isEqualTo(duePs.entrySet().stream()
                        .sorted(Map.Entry.comparingByValue())
                        .map(Map.Entry::getKey)
                        .toList());
        assertThat(timers).noneMatch(Timeline.Timer::isSet);
    }

    @Test
    void whatATimerSetsForNowFiresInTheSameStepAfterAllThatWasDue() {
        timeline.at(7, () -> timeline.at(7, () -> fired.add(3)));
        timeline.at(7, () -> fired.add(2));
        timeline.at(8, () -> fired.add(4));

        assertThat(timeline.runNext()).isEqualTo(3);
        assertThat(fired).containsExactly(2, 3);
    }
}
