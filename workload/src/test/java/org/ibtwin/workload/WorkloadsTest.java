package org.ibtwin.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.workload.IdealNetwork.MESSAGE_PS;
import static org.ibtwin.workload.IdealNetwork.play;

import java.util.List;
import org.ibtwin.workload.IdealNetwork.Post;
import org.junit.jupiter.api.Test;

class WorkloadsTest {
    @Test
    void aPermutationGivesEachRankOneMessageFromAnother() {
        for (int ranks = 2; ranks < 60; ranks++) {
            List<Post> posts = play(Workloads.permutation(ranks, 100, ranks));

            assertThat(posts).hasSize(ranks).noneMatch(post -> post.source() == post.destination());
            assertThat(posts).extracting(Post::destination).doesNotHaveDuplicates();
        }
    }

    @Test
    void theSeedDecidesThePermutation() {
        assertThat(play(Workloads.permutation(50, 1, 1)))
                .isEqualTo(play(Workloads.permutation(50, 1, 1)))
                .isNotEqualTo(play(Workloads.permutation(50, 1, 2)));
    }

    @Test
    void aShiftWrapsRoundInEitherDirection() {
        assertThat(play(Workloads.shift(4, 1, -1)))
                .extracting(Post::destination)
                .containsExactly(3, 0, 1, 2);
        assertThatThrownBy(() -> Workloads.shift(4, 1, 8)).hasMessageContaining("sends each to itself");
    }

    @Test
    void inAnIncastAllButRankZeroSendToIt() {
        assertThat(play(Workloads.incast(3, 9))).containsExactly(new Post(0, 1, 0, 9), new Post(0, 2, 0, 9));
    }

    @Test
    void uniformTrafficOffersItsLoadEvenlyToTheOtherRanks() {
        List<Post> posts = play(Workloads.uniform(4, 1250, 0.5, 4_000_000_000L, 1));

        // At half of 100 Gb/s, 1,250 bytes are due every 200 ns.
        assertThat(posts.size()).isCloseTo(4 * 20_000, withinPercentage(2));
        assertThat(posts).noneMatch(post -> post.source() == post.destination());
        assertThat(posts.stream()
                        .filter(post -> post.source() == 1 && post.destination() == 3)
                        .count())
                .isCloseTo(20_000L / 3, withinPercentage(5));
    }

    @Test
    void anAllToAllOfSmallBlocksSendsOnceBetweenEachPairAndPostsOnlyAFewAhead() {
        Workload workload = Workloads.allToAll(40, 40 * 25_000 + 7);

        List<Post> posts = play(workload, (_, _) -> 100 * MESSAGE_PS);

        assertThat(posts)
                .extracting(post -> post.source() + ">" + post.destination())
                .hasSize(40 * 39)
                .doesNotHaveDuplicates();
        assertThat(posts).filteredOn(post -> post.timePs() < 100 * MESSAGE_PS).hasSize(5 * 40);
        assertThat(bytes(posts)).isEqualTo(39L * (40 * 25_000 + 7));
        assertThat(workload.shareDone(0, bytes(posts))).isEqualTo(1);
    }

    /** At 100 Gb/s, 25 kB take 2 us. */
    @Test
    void anAllToAllPostsABlockOnlyWhenTheOneBeforeCanHaveLeft() {
        assertThat(play(Workloads.allToAll(4, 4 * 25_000)))
                .filteredOn(post -> post.source() == 0)
                .extracting(Post::timePs)
                .containsExactly(0L, 2_000_000L, 4_000_000L);
    }

    @Test
    void aRingAllReduceMovesTheBufferTwiceRoundLessOneStepEach() {
        List<Post> posts = play(Workloads.ringAllReduce(7, 1003));

        assertThat(bytes(posts)).isEqualTo(12 * 1003);
        assertThat(posts).allMatch(post -> post.destination() == (post.source() + 1) % 7);
        assertThat(posts.getLast().timePs()).isEqualTo(11 * MESSAGE_PS);
    }

    @Test
    void busBandwidthScalesAsInNcclTests() {
        long oneMillisecond = 1_000_000_000;

        assertThat(Workloads.ringAllReduce(4, 1_000_000)
                        .collective()
                        .orElseThrow()
                        .busGbps(oneMillisecond))
                .isEqualTo(8 * 1.5);
        assertThat(Workloads.allToAll(4, 1_000_000).collective().orElseThrow().busGbps(oneMillisecond))
                .isEqualTo(8 * 0.75);
    }

    private static long bytes(List<Post> posts) {
        return posts.stream().mapToLong(Post::bytes).sum();
    }
}
