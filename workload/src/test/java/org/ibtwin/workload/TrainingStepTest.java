package org.ibtwin.workload;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Predicate;
import org.ibtwin.workload.IdealNetwork.Post;
import org.ibtwin.workload.internal.Model;
import org.ibtwin.workload.internal.Parallelism;
import org.ibtwin.workload.internal.TrainingStep;
import org.ibtwin.workload.internal.collective.AllReduceAlgorithm;
import org.ibtwin.workload.internal.collective.Chunking;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrainingStepTest {
    private static final int LAYERS = 12;
    private static final long LAYER_PARAMETERS = 240_000;
    private static final long ATTENTION_PARAMETERS = 4 * 120 * 120;
    private static final long ACTIVATION_BYTES = 60 * 120 * 2;
    private static final long COMPUTE_PS = 720_000_000;

    @ParameterizedTest
    @CsvSource({"4, 1, 1, 1, 1", "2, 3, 4, 1, 2", "1, 1, 6, 1, 10", "6, 2, 3, 3, 3", "4, 1, 12, 4, 5"})
    void onAnInstantNetworkAStepIsItsComputeAndItsBubble(int data, int tensor, int stages, int expert, int batches) {
        TrainingStep step = step(new Parallelism(data, tensor, stages, expert), batches);

        List<Post> posts = IdealNetwork.playInstantly(step);

        assertThat(posts.getLast().timePs())
                .isEqualTo(COMPUTE_PS * (batches + stages - 1) / batches)
                .isEqualTo(step.computePs() + step.bubblePs());
    }

    @Test
    void eachKindOfParallelismSendsWhatItsFormulaSays() {
        List<Post> posts = IdealNetwork.play(step(new Parallelism(5, 2, 3, 1), 4));
        long layers = LAYERS / 3;

        // Rank 12 is in the middle stage. Its tensor partner is 13, and the next of its data group is 14.
        assertThat(sent(posts, 12, peer -> peer == 13)).isEqualTo(4 * layers * 4 * ACTIVATION_BYTES);
        assertThat(sent(posts, 12, peer -> peer == 14)).isEqualTo(layers * LAYER_PARAMETERS * 2 * 4 / 5);
        assertThat(sent(posts, 12, peer -> peer == 2 || peer == 22)).isEqualTo(2 * 4 * ACTIVATION_BYTES / 2);
    }

    @Test
    void expertsSwapTokensAndSumTheirGradientsOnlyWithTheirCopies() {
        List<Post> posts = IdealNetwork.play(step(new Parallelism(6, 1, 1, 3), 1));

        assertThat(sent(posts, 0, peer -> peer == 2)).isEqualTo(LAYERS * 4 * (2 * ACTIVATION_BYTES / 3));
        assertThat(sent(posts, 0, peer -> peer == 3))
                .isEqualTo(LAYERS * 2 * (LAYER_PARAMETERS - ATTENTION_PARAMETERS) / 3);
    }

    @Test
    void onlyTheLastLayersGradientsAreExposedOnAFastNetwork() {
        List<Post> posts = IdealNetwork.play(step(new Parallelism(2, 1, 1, 1), 1));

        assertThat(posts.getLast().timePs()).isEqualTo(COMPUTE_PS + 2 * IdealNetwork.MESSAGE_PS);
    }

    private static TrainingStep step(Parallelism split, int microBatches) {
        return new TrainingStep(
                new Model(LAYERS * LAYER_PARAMETERS, LAYERS, 120, 60, 2),
                split,
                new TrainingStep.Schedule(microBatches, COMPUTE_PS, AllReduceAlgorithm.RING, Chunking.USUAL),
                rank -> rank);
    }

    private static long sent(List<Post> posts, int source, Predicate<Integer> isPeer) {
        return posts.stream()
                .filter(post -> post.source() == source && isPeer.test(post.destination()))
                .mapToLong(Post::bytes)
                .sum();
    }
}
