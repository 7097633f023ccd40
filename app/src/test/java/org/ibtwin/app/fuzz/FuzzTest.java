package org.ibtwin.app.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A quick run of the fuzzer's targets, the same each time. The long one is {@code scripts/fuzz.sh}. */
class FuzzTest {
    private static final int INPUTS_PER_TARGET = 40;
    private static final List<byte[]> WORDS = Seeds.texts(
            "0", "-1", "255", "65536", "2147483647", "99999999999999999999", "1e400", "\"", "[", ",", "\n", "é");

    @ParameterizedTest
    @EnumSource
    void damagedInputIsReadOrRefused(Family family, @TempDir Path folder) throws IOException {
        Random random = new Random(1);
        for (Target target : targets(family, folder)) {
            assertThat(target.accepts(target.seeds().getFirst()))
                    .as("the first seed of %s", target.name())
                    .isTrue();
            for (int round = 0; round < INPUTS_PER_TARGET; round++) {
                byte[] input =
                        damaged(target.seeds().get(random.nextInt(target.seeds().size())), random);
                assertThatCode(() -> target.accepts(input))
                        .as(() -> target.name() + " on " + HexFormat.of().formatHex(input))
                        .doesNotThrowAnyException();
            }
        }
    }

    /** A pattern that backtracks would take hours over these, or overflow the stack. Jazzer's inputs are too short. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "FABRICS|plan|'from_node,from_port,to_node,to_port\na%sb,1,node1,1'|' '",
                "FABRICS|plan|'from_node,from_port,to_node,to_port\na%sb,1,node1,1'|x",
                "FABRICS|cables|'from_node,from_port,to_node,to_port,a%s1\nleaf1,1,node1,1,2'|_",
                "CONFIGURATION|pcie|%sx|' '",
                "SCENARIOS|design|{\"version\": 1, \"arguments\": [\"--dimensions=2%s?\"]}|x2"
            })
    void aVeryLongValueIsReadOrRefused(Family family, String name, String form, String piece, @TempDir Path folder)
            throws IOException {
        Target target = targets(family, folder).stream()
                .filter(each -> each.name().equals(name))
                .findAny()
                .orElseThrow();
        byte[] input = Seeds.texts(form.formatted(piece.repeat(300_000))).getFirst();
        assertThatCode(() -> target.accepts(input)).doesNotThrowAnyException();
    }

    private static List<Target> targets(Family family, Path folder) throws IOException {
        return family.targets(new Seeds(Path.of(".."), Optional.empty()), new Scratch(folder));
    }

    /** Overwrites a byte, or puts a word in the place of a few. */
    private static byte[] damaged(byte[] seed, Random random) {
        int start = random.nextInt(seed.length);
        boolean keepsLength = random.nextBoolean();
        int end = Math.min(seed.length, start + (keepsLength ? 1 : random.nextInt(4)));
        ByteArrayOutputStream input = new ByteArrayOutputStream();
        input.write(seed, 0, start);
        input.writeBytes(keepsLength ? new byte[] {(byte) random.nextInt()} : WORDS.get(random.nextInt(WORDS.size())));
        input.write(seed, end, seed.length - end);
        return input.toByteArray();
    }
}
