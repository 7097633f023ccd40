package org.ibtwin.sim.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CalendarTest {
    private static final int UNITS = 150;

    private record Entry(long timePs, int unit, int argument) {}

    @ParameterizedTest
    @ValueSource(longs = {1_000, 123_457, 250_000})
    void eventsComeOutAsAPlainSortWouldOrderThem(long windowPs) {
        Random random = new Random(windowPs);
        Calendar calendar = new Calendar(windowPs);
        Batch batch = new Batch(UNITS, windowPs);
        Agenda agenda = new Agenda();
        List<Entry> added = new ArrayList<>(List.of(new Entry(0, 0, 0)));
        List<Entry> taken = new ArrayList<>();
        calendar.add(0, 0, Events.of(Events.WAKE, 0, 0));

        for (long window = 0; window != Calendar.NEVER; window = calendar.nextWindow()) {
            calendar.take(window, batch);
            batch.sort();
            for (int run = 0; run < batch.runs(); run++) {
                int unit = batch.unit(run);
                agenda.load(batch, run);
                while (!agenda.isEmpty()) {
                    long event = agenda.remove();
                    taken.add(new Entry(window * windowPs + Events.offsetPs(event), unit, Events.argument(event)));
                }
            }
            // Bursts for the next window, for the wheel, and for far beyond it.
            long reachPs = windowPs << random.nextInt(16);
            for (int i = random.nextInt(600); i >= 0 && added.size() < 50_000; i--) {
                long timePs = (window + 1) * windowPs + random.nextLong(reachPs);
                Entry entry = new Entry(timePs, random.nextInt(UNITS), random.nextInt(9));
                calendar.add(timePs, entry.unit(), Events.of(Events.WAKE, 0, entry.argument()));
                added.add(entry);
            }
        }

        added.sort(Comparator.comparingLong((Entry entry) -> entry.timePs() / windowPs)
                .thenComparingInt(Entry::unit)
                .thenComparingLong(Entry::timePs)
                .thenComparingInt(Entry::argument));
        assertThat(taken).hasSize(50_000).isEqualTo(added);
    }
}
