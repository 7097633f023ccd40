package org.ibtwin.workload;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ibtwin.workload.IdealNetwork.Post;
import org.ibtwin.workload.internal.collective.AllReduceAlgorithm;
import org.ibtwin.workload.internal.collective.Chunking;
import org.ibtwin.workload.internal.collective.Collectives;
import org.ibtwin.workload.internal.collective.Group;
import org.ibtwin.workload.internal.collective.Performer;
import org.ibtwin.workload.internal.collective.Step;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CollectivesTest {
    /** A seeded job: every rank count to 41, on hosts of one rank, of equal sizes and of uneven ones. */
    private record Case(int ranks, int bytes, long seed, Collectives all) {
        static Case of(long seed) {
            SplittableRandom random = new SplittableRandom(seed);
            int ranks = 2 + (int) (seed % 40);
            int perHost = seed < 40 ? 1 : random.nextInt(2, 9);
            Chunking chunking = seed % 3 == 0 ? new Chunking(OptionalLong.of(random.nextInt(3, 40))) : Chunking.USUAL;
            Group group = Group.of(ranks, rank -> rank / perHost);
            return new Case(ranks, random.nextInt(300), seed, new Collectives(group, chunking));
        }

        Bookkeeper run(BiFunction<Rank, Integer, Step> script) {
            return new Bookkeeper(
                    ranks,
                    bytes,
                    seed,
                    all.reductionGroups(AllReduceAlgorithm.IN_SWITCH),
                    rank -> script.apply(rank, bytes));
        }

        long everyone() {
            return (1L << ranks) - 1;
        }

        /** The rank whose block holds each byte. */
        int[] owners() {
            return IntStream.range(0, ranks)
                    .flatMap(rank -> IntStream.generate(() -> rank).limit((bytes + ranks - 1 - rank) / ranks))
                    .toArray();
        }

        long[] filledWith(long symbol) {
            return LongStream.generate(() -> symbol).limit(bytes).toArray();
        }
    }

    private static final List<Case> CASES =
            LongStream.range(0, 80).mapToObj(Case::of).toList();

    @ParameterizedTest
    @EnumSource
    void anAllReduceGivesEveryRankEachContributionOnce(AllReduceAlgorithm algorithm) {
        for (Case job : CASES) {
            Bookkeeper run = job.run((rank, bytes) -> job.all().allReduce(rank, bytes, algorithm));

            assertThat(List.of(run.buffers)).as("%s", job).containsOnly(job.filledWith(job.everyone()));
        }
    }

    @Test
    void anAllGatherGivesEveryRankEachBlockFromItsOwner() {
        for (Case job : CASES) {
            long[] blocks =
                    Arrays.stream(job.owners()).mapToLong(owner -> 1L << owner).toArray();

            assertThat(List.of(job.run(job.all()::allGather).buffers))
                    .as("%s", job)
                    .containsOnly(blocks);
        }
    }

    @Test
    void aReduceScatterGivesEachRankTheSumOfItsBlock() {
        for (Case job : CASES) {
            long[][] buffers = job.run(job.all()::reduceScatter).buffers;
            int[] owners = job.owners();

            assertThat(IntStream.range(0, job.bytes())
                            .mapToLong(at -> buffers[owners[at]][at])
                            .toArray())
                    .as("%s", job)
                    .isEqualTo(job.filledWith(job.everyone()));
        }
    }

    @Test
    void aBroadcastGivesEveryRankTheBufferOfTheFirst() {
        for (Case job : CASES) {
            assertThat(List.of(job.run(job.all()::broadcast).buffers))
                    .as("%s", job)
                    .containsOnly(job.filledWith(1));
        }
    }

    @Test
    void anAllToAllSendsEachOtherRankItsBlockOnce() {
        for (Case job : CASES) {
            List<Post> posts = job.run(job.all()::allToAll).posts;

            assertThat(posts.stream()
                            .map(post -> post.source() * 100 + post.destination())
                            .distinct()
                            .count())
                    .isEqualTo(posts.size())
                    .isEqualTo(job.ranks() * (job.ranks() - 1L));
            assertThat(posts)
                    .allMatch(
                            post -> post.bytes() == (job.bytes() + job.ranks() - 1 - post.destination()) / job.ranks());
        }
    }

    /** The blocks are from just above the size that goes unasked to many round trips long. */
    @ParameterizedTest
    @ValueSource(longs = {32_769, 100_000, 5_000_000})
    void largeBlocksAllArriveOnUnevenHostsAndLinksAndTakeNoExtraPacket(long blockBytes) {
        for (Case job : CASES) {
            long[] delaysPs = new SplittableRandom(job.seed())
                    .longs(42 * 42, 1, 50_000_000)
                    .toArray();
            List<RankProgram> programs = new ArrayList<>();
            Workload twice = scripted(
                    job.ranks(), rank -> Step.repeat(2, job.all().allToAll(rank, job.ranks() * blockBytes)), programs);

            Map<Integer, List<Post>> byPair =
                    IdealNetwork.play(twice, (from, to) -> delaysPs[(int) (from * 42 + to)]).stream()
                            .collect(Collectors.groupingBy(post -> post.source() * 100 + post.destination()));

            assertThat(programs).as("%s", job).allMatch(Performer::isDone);
            assertThat(byPair).hasSize(job.ranks() * (job.ranks() - 1));
            assertThat(byPair.values())
                    .allMatch(posts -> posts.stream().mapToLong(Post::bytes).sum() == 2 * blockBytes)
                    .allMatch(posts -> posts.stream()
                                    .mapToLong(post -> Math.ceilDiv(post.bytes(), 4096))
                                    .sum()
                            == 2 * Math.ceilDiv(blockBytes, 4096));
        }
    }

    @Test
    void oneLargeHostAmongSmallOnesStillGetsEachBlockOnce() {
        Collectives all = new Collectives(Group.of(12, rank -> Math.max(rank, 5)), Chunking.USUAL);
        List<RankProgram> programs = new ArrayList<>();

        List<Post> posts = IdealNetwork.play(scripted(12, rank -> all.allToAll(rank, 12 << 20), programs));

        assertThat(programs).allMatch(Performer::isDone);
        assertThat(posts.stream()
                        .collect(Collectors.groupingBy(
                                post -> post.source() * 100 + post.destination(), Collectors.summingLong(Post::bytes))))
                .hasSize(12 * 11)
                .allSatisfy((_, bytes) -> assertThat(bytes).isEqualTo(1 << 20));
    }

    @Test
    void aLargeBlockWaitsUntilItsReceiverHasMostOfTheOneBefore() {
        long slowPs = 100 * IdealNetwork.MESSAGE_PS;
        Collectives all = new Collectives(Group.of(8, rank -> rank), Chunking.USUAL);
        Workload exchange = scripted(8, rank -> all.allToAll(rank, 64 << 20), new ArrayList<>());

        List<Post> posts = IdealNetwork.play(exchange, (_, to) -> to == 0 ? slowPs : IdealNetwork.MESSAGE_PS);

        Map<Integer, Long> startsPs = posts.stream()
                .filter(post -> post.destination() == 0)
                .collect(Collectors.toMap(Post::source, Post::timePs, Math::min));
        for (int source = 1; source < 7; source++) {
            assertThat(startsPs.get(source)).isGreaterThan(startsPs.get(source + 1) + slowPs);
        }
    }

    @Test
    void noRankLeavesABarrierBeforeTheLastHasCome() {
        long latePs = 1_000_000;
        for (Case job : CASES) {
            long[] leftPs = new long[job.ranks()];
            job.run((rank, _) -> Step.sequence(
                    new Step.Compute(rank.index() == job.bytes() % job.ranks() ? latePs : 0),
                    job.all().barrier(rank),
                    new Step.Sequence(1, _ -> {
                        leftPs[rank.index()] = rank.nowPs();
                        return Step.NOTHING;
                    })));

            assertThat(LongStream.of(leftPs).min().orElseThrow()).isGreaterThanOrEqualTo(latePs);
        }
    }

    @Test
    void sumsOverRowsAndThenColumnsAreTheSumOfAll() {
        Bookkeeper run = new Bookkeeper(15, 100, 1, List.of(), rank -> {
            int row = rank.index() / 5;
            int column = rank.index() % 5;
            Group across = new Group(IntStream.range(5 * row, 5 * row + 5), each -> each, 0);
            Group down = new Group(IntStream.of(column, column + 5, column + 10), each -> each, 0);
            return Step.sequence(
                    new Collectives(across, Chunking.USUAL).allReduce(rank, 100, AllReduceAlgorithm.TREE),
                    new Collectives(down, Chunking.USUAL).allReduce(rank, 100, AllReduceAlgorithm.RING));
        });

        assertThat(Arrays.stream(run.buffers).flatMapToLong(LongStream::of)).containsOnly((1L << 15) - 1);
    }

    @ParameterizedTest
    @CsvSource({"RING, 4, 8", "RING, 5, 8", "RING, 3, 3", "RING, 6, 2", "TREE, 7, 4", "TREE, 16, 2"})
    void trafficBetweenHostsKeepsToItsRailAndSharesTheAdapters(AllReduceAlgorithm algorithm, int hosts, int rails) {
        int bytes = 2 * hosts * rails * rails;
        Collectives all = new Collectives(Group.of(hosts * rails, rank -> rank / rails), Chunking.USUAL);

        List<Post> leaving = new Bookkeeper(
                        hosts * rails,
                        bytes,
                        1,
                        all.reductionGroups(algorithm),
                        rank -> all.allReduce(rank, bytes, algorithm))
                .posts.stream()
                        .filter(post -> post.source() / rails != post.destination() / rails)
                        .toList();

        assertThat(leaving).allMatch(post -> post.source() % rails == post.destination() % rails);
        Map<Integer, Long> sent =
                leaving.stream().collect(Collectors.groupingBy(Post::source, Collectors.summingLong(Post::bytes)));
        assertThat(sent).hasSize(hosts * rails);
        assertThat(sent.values()).allMatch(total -> total <= 2 * bytes / rails);
    }

    @Test
    void aBroadcastKeepsOnlyAWindowOfChunksUnderWay() {
        Collectives all = new Collectives(Group.of(2, rank -> rank), new Chunking(OptionalLong.of(1)));

        List<Post> posts = new Bookkeeper(2, 100, 1, List.of(), rank -> all.broadcast(rank, 100)).posts;

        assertThat(posts).hasSize(100).filteredOn(post -> post.timePs() == 0).hasSize(Step.USUAL_WINDOW);
    }

    private static Workload scripted(int ranks, Function<Rank, Step> script, List<RankProgram> started) {
        return new Workload() {
            @Override
            public int ranks() {
                return ranks;
            }

            @Override
            public RankProgram start(Rank rank) {
                started.add(Performer.start(rank, script.apply(rank)));
                return started.getLast();
            }
        };
    }
}
