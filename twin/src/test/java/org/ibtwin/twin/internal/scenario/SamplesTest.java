package org.ibtwin.twin.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.ibtwin.twin.internal.scenario.Samples.Sample;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;

class SamplesTest {
    private static final int MOST_STEPS = 48;
    private static final long US = 1_000_000;

    @RepeatedTest(20)
    void stepsCoverTheRunKeepItsFaultAndStayFineOnBothSidesOfALongStall(RepetitionInfo repetition) {
        Random random = new Random(repetition.getCurrentRepetition());
        int slices = 500 + random.nextInt(5000);
        int stalled = 1 + random.nextInt(slices - 1);
        Samples<String> samples = new Samples<>(MOST_STEPS, "");
        long nowPs = 0;
        long faultPs = 0;
        for (int slice = 1; slice < slices; slice++) {
            nowPs += 1 + random.nextLong(4 * US);
            samples.offer(nowPs, slice, slice == stalled, () -> "");
            if (slice == stalled) {
                faultPs = nowPs;
                nowPs += 1_000_000 * US;
            }
        }

        List<List<Sample<String>>> steps = samples.steps(new Sample<>(nowPs + 1, slices, false, ""), List::of);

        assertThat(steps).hasSizeLessThanOrEqualTo(MOST_STEPS).allSatisfy(step -> {
            assertThat(step.getLast().timePs()).isGreaterThan(step.getFirst().timePs());
            assertThat(step.getLast().bytes() - step.getFirst().bytes()).isLessThan(slices / 10);
        });
        assertThat(steps.stream().map(step -> step.getLast().timePs()))
                .contains(faultPs)
                .endsWith(nowPs + 1);
        assertThat(steps.getFirst().getFirst().timePs()).isZero();
    }
}
