package org.ibtwin.fabric.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NaturalOrderTest {
    @Test
    void countsAsPeopleDo() {
        assertThat(List.of("n", "n02", "n2", "n9", "n10", "n10a", "n" + "9".repeat(30), "o1"))
                .isSortedAccordingTo(NaturalOrder::compare);
    }

    @Test
    void isATotalOrder() {
        Random random = new Random(1);
        List<String> names = Stream.generate(() -> random.ints(random.nextInt(5), 0, 5)
                        .collect(StringBuilder::new, (name, i) -> name.append("-019a".charAt(i)), StringBuilder::append)
                        .toString())
                .limit(600)
                .distinct()
                .sorted(NaturalOrder::compare)
                .toList();

        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            assertThat(names.subList(0, i))
                    .allMatch(earlier ->
                            NaturalOrder.compare(earlier, name) < 0 && NaturalOrder.compare(name, earlier) > 0);
        }
    }
}
