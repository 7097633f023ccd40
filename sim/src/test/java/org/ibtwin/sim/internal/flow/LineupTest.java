package org.ibtwin.sim.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.ibtwin.fabric.Port;
import org.ibtwin.testkit.Fabrics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each packet is one byte long here, so its place is its number in the order of leaving. */
class LineupTest {
    private static final Port PORT = Fabrics.oneSwitch(2, "4xEDR").hostPorts().getFirst();

    private final Lineup lineup = new Lineup();
    private int added;

    private record Input(Pipe link, Deque<Lineup.Slot> packets) {
        Input() {
            this(new Pipe(PORT, 0, 0, null, null), new ArrayDeque<>());
        }
    }

    @Test
    void aNewInputWaitsForOnePacketOfEachOtherAndForTheOneBeingSent() {
        Input busy = new Input();
        List<Lineup.Slot> early = Stream.generate(() -> add(busy)).limit(4).toList();

        assertThat(add(new Input()).placeBytes()).isEqualTo(3);
        assertThat(early).extracting(Lineup.Slot::placeBytes).containsExactly(1.0, 2.0, 4.0, 5.0);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 8, 30})
    void packetsLeaveAsFromAQueueForEachInputThatIsServedInTurn(int inputCount) {
        Random random = new Random(inputCount);
        List<Input> inputs = Stream.generate(Input::new).limit(inputCount).toList();
        Deque<Input> turns = new ArrayDeque<>();
        Lineup.Slot sending = null;
        for (int step = 0, left = 0; step < 5_000; step++) {
            if (sending == null || random.nextBoolean()) {
                Input input = inputs.get(random.nextInt(inputCount));
                if (input.packets.isEmpty()) {
                    turns.add(input);
                }
                input.packets.add(add(input));
            } else {
                assertThat(sending.placeBytes()).isEqualTo(++left);
                lineup.passTo(left);
                sending = null;
            }
            if (sending == null && !turns.isEmpty()) {
                Input served = turns.remove();
                sending = served.packets.remove();
                if (!served.packets.isEmpty()) {
                    turns.add(served);
                }
            }
        }
    }

    private Lineup.Slot add(Input input) {
        return lineup.add(input.link, ++added);
    }
}
