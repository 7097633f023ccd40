package org.ibtwin.sim.internal.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SharedDirectionTest {
    private static final int QUEUES = 4;
    private static final long TURN_PS = 10_000;

    private record Order(int number, int queue, long atPs, long takesPs) {}

    static IntStream seeds() {
        return IntStream.range(0, 30);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void longWorkEndsAsIfTheQueuesTookShortTurns(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Order> orders = new ArrayList<>();
        for (long atPs = 0; orders.size() < 40; atPs += random.nextInt(3) * 500L * TURN_PS) {
            orders.add(new Order(
                    orders.size(),
                    random.nextInt(QUEUES),
                    atPs,
                    TURN_PS * random.nextLong(SharedDirection.MOST_BOOKED_PS / TURN_PS + 1, 1_000)));
        }
        SharedDirection direction = new SharedDirection();
        List<SharedDirection.Queue> queues =
                Stream.generate(() -> direction.new Queue()).limit(QUEUES).toList();

        List<SharedDirection.Work> works = orders.stream()
                .map(order -> queues.get(order.queue).add(order.atPs, order.takesPs))
                .toList();

        long[] expectedPs = endsInTurns(orders);
        for (Order order : orders) {
            assertThat(queues.get(order.queue).endPs(works.get(order.number)))
                    .isCloseTo(expectedPs[order.number], within(30 * TURN_PS));
        }
    }

    @Test
    void shortWorkGoesWholeUntilTheRestHasToShare() {
        long quarterPs = SharedDirection.MOST_BOOKED_PS / 4;
        SharedDirection direction = new SharedDirection();
        SharedDirection.Queue first = direction.new Queue();
        SharedDirection.Queue second = direction.new Queue();

        SharedDirection.Work booked = first.add(0, 3 * quarterPs);
        SharedDirection.Work tooMuch = first.add(0, 2 * quarterPs);
        SharedDirection.Work late = second.add(0, quarterPs);

        assertThat(List.of(first.endPs(booked), second.endPs(late), first.endPs(tooMuch)))
                .containsExactly(3 * quarterPs, 5 * quarterPs, 6 * quarterPs);
    }

    @Test
    void anEmptyMessageAmongBusyQueuesDoesNotEndBeforeItComes() {
        SharedDirection direction = new SharedDirection();
        IntStream.range(0, 3).forEach(_ -> direction.new Queue().add(0, 2 * SharedDirection.MOST_BOOKED_PS));
        SharedDirection.Queue late = direction.new Queue();

        assertThat(late.endPs(late.add(1_000, 0))).isBetween(1_000L, 1_002L);
    }

    private static long[] endsInTurns(List<Order> orders) {
        List<Deque<Order>> waiting =
                Stream.<Deque<Order>>generate(ArrayDeque::new).limit(QUEUES).toList();
        orders.forEach(order -> waiting.get(order.queue).add(order));
        long[] donePs = new long[orders.size()];
        long[] endsPs = new long[orders.size()];
        for (long nowPs = 0; waiting.stream().anyMatch(queue -> !queue.isEmpty()); ) {
            long roundStartPs = nowPs;
            for (Deque<Order> queue : waiting) {
                if (!queue.isEmpty() && queue.element().atPs <= nowPs) {
                    nowPs += TURN_PS;
                    donePs[queue.element().number] += TURN_PS;
                    if (donePs[queue.element().number] == queue.element().takesPs) {
                        endsPs[queue.remove().number] = nowPs;
                    }
                }
            }
            nowPs += nowPs == roundStartPs ? TURN_PS : 0;
        }
        return endsPs;
    }
}
