package org.ibtwin.app.internal.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackingTest {
    @Test
    void everyRunIsInOneJobAndNoJobHasMuchMoreThanAnother() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            List<Integer> runs =
                    IntStream.range(0, 1 + random.nextInt(300)).boxed().toList();
            int each = 1 + random.nextInt(20);
            int most = 1 + random.nextInt(50);
            List<List<Integer>> jobs = Packing.deal(runs, each, most);

            assertThat(jobs.stream().flatMap(List::stream).sorted()).containsExactlyElementsOf(runs);
            assertThat(jobs).hasSizeLessThanOrEqualTo(most);
            assertThat(jobs.getFirst().size() - jobs.getLast().size()).isBetween(0, 1);
            assertThat(jobs.size() == most || jobs.getFirst().size() <= each).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({"500, 0, 240", "500, 1, 30", "500, 4:00:00, 240", "2000, 0:04, 1"})
    void shortRunsFillTwoMinutesOrAQuarterOfTheTimeLimit(long runMillis, String limit, int runs) {
        assertThat(Packing.fitting(Duration.ofMillis(runMillis), timeLimit(limit)))
                .isEqualTo(runs);
    }

    @ParameterizedTest
    @CsvSource({
        "90, PT90M",
        "2:30, PT2M30S",
        "1:02:03, PT1H2M3S",
        "2-3, PT51H",
        "1-0:30, PT24H30M",
        "1-1:1:1, PT25H1M1S"
    })
    void readsEachOfSlurmsFormsOfTime(String text, Duration time) {
        assertThat(timeLimit(text)).contains(time);
    }

    /** A real refusal takes an accounting database. These are the words in Slurm's library. */
    @ParameterizedTest
    @CsvSource({"QOSMaxSubmitJobPerUserLimit", "AssocMaxSubmitJobLimit", "MaxSubmitJobsPerAccount"})
    void aSubmitLimitDrawsTheAdviceToPackMore(String reason) {
        String complaint = "sbatch: error: " + reason + "\nsbatch: error: Batch job submission failed: Job violates"
                + " accounting/QOS policy (job submit limit, user's size and/or time limits)\n";

        assertThat(Slurm.refusal("sbatch", complaint))
                .hasMessageContainingAll("sbatch says: " + reason + "; Batch", "smaller --max-jobs");
    }

    private static Optional<Duration> timeLimit(String text) {
        SlurmArguments options = new SlurmArguments();
        options.time = text;
        return options.timeLimit();
    }
}
