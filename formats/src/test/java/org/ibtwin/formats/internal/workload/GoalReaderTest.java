package org.ibtwin.formats.internal.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GoalReaderTest {
    private static final String WHOLE_GRAMMAR = """
            /* two ranks
               and a comment */ num_ranks 2
            rank 1 { // in any order
              a: recv 8 b from -1 tag -1 cpu 1 nic 0
              recv 100b from 0 tag 0120300071001
              calc 5 cpu 2
            }
            rank 0 { sender_2: send 100b to 1 tag 0120300071001
              sender_2 requires first
              first:send 8b to 1 cpu 3
              wait: calc 0
              wait irequires first
            }
            """;

    @TempDir
    Path folder;

    @Test
    void theWholeGrammarIsReadWhateverTheFileIsCalled() throws IOException {
        WorkloadFile file = read(WHOLE_GRAMMAR);

        assertThat(file.workload().ranks()).isEqualTo(2);
        assertThat(file.workload().shareDone(0, 8)).isEqualTo(8.0 / 108);
        assertThat(file.notices()).isEmpty();
    }

    @Test
    void whatIsLeftOutOrLeftOverIsToldOf() throws IOException {
        WorkloadFile file = read("num_ranks 3\nrank 0 {\nsend 1b to 1 tag 7 nic 1\n}\nrank 1 {\n}\n");

        assertThat(file.notices())
                .extracting(Notice::code)
                .containsExactly("nic-ignored", "ranks-missing", "unmatched-send");
        assertThat(file.notices().getLast().message()).contains("job.txt:3: ", "rank 0 to rank 1 with tag 7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "c: calc 5000\nr requires c\n"})
    void aReceiveThatIsTooSmallIsToldOfWhetherItWaitsOrNot(String delay) throws IOException {
        String trace = "num_ranks 2\nrank 0 {\nsend 11b to 1\n}\nrank 1 {\nr: recv %db from 0\n" + delay + "}\n";

        assertThat(read(trace.formatted(11)).notices()).isEmpty();
        assertThat(read(trace.formatted(10)).notices())
                .singleElement()
                .extracting(Notice::message, InstanceOfAssertFactories.STRING)
                .contains("job.txt:6: ", "rank 1 has room for 10b, and gets the 11b of line 3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rank 1 {;a: calc 1;b: calc 1;c: calc 1;a requires b;b irequires a;c requires a;} | :7: rank 1 has a cyclic dependency: each of a
            rank 0 {;a: calc 1;a requires a;}                        | :4: rank 0 has a cyclic dependency
            rank 0 {;send 1b to 1 tag 1;};rank 1 {;recv 1b from 0;}  | :6: rank 1 would wait for ever at this recv, since no send from rank 0 with tag 0
            rank 0 {;send 1b to 1;};rank 1 {;recv 1b from -1;recv 1b from 0;} | :7: rank 1 would wait for ever
            rank 0 {;recv 1b from 1;};rank 1 {;a: recv 1b from 0;b: send 1b to 0;b requires a;} | :6: rank 1 would wait for ever
            rank 0 {;a: recv 1b from 1;b: send 1b to 1;b requires a;};rank 1 {;a: recv 1b from 0;b: send 1b to 0;b requires a;} | :3: deadlock: the recv of rank 0 (line 3) needs the send of rank 1 (line 9), which waits for the recv on line 8
            rank 0 {;a: calc 1;a requires b;}                        | :4: rank 0 has no send, recv or calc with the label b
            rank 0 {;a: calc 1;a: calc 2;}                           | :4: rank 0 has the label a on line 3 already
            rank 2 {;}                                               | :2: the rank must be 0 to 1
            rank 0 {;};rank 0 {;}                                    | :4: rank 0 has a block already
            rank 1 {;send 1b to 2;}                                  | :3: the destination must be 0 to 1, in 'send 1b to 2' of rank 1
            rank 0 {;send 1b to -1;}                                 | :3: the destination must be 0 to 1
            rank 0 {;send 99999999999999999999b to 1;}               | :3: the size must be
            rank 0 {;send 4kb to 1;}                                 | :3: expected 'b'
            rank 0 {;calc 1.5;}                                      | :3: expected the end of the line
            rank 0 {;send 1b to 1 cpu 0 tag 0;}                      | :3: expected tag, cpu and nic in that order
            rank 0 {;a: sned 1b to 1;}                               | :3: expected send, recv or calc
            rank 0 {;calc 1;rank 1 {;}                               | :2: the block of rank 0 never ends
            rank 0 {;calc 1                                          | :2: the block of rank 0 never ends
            /* rank 0 {;}                                            | :2: this comment never ends
            // nothing                                               | :2: the trace has no rank
            """)
    void aFaultIsToldWithItsRankAndLine(String lines, String message) {
        assertThatThrownBy(() -> read("num_ranks 2\n" + lines.replace(';', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("job.txt" + message);
    }

    @Test
    void aTraceTooLongToCountIsRefused() {
        assertThatThrownBy(() -> read("num_ranks 2\nrank 0 {\n" + "calc 100000000000000\n".repeat(200) + "}"))
                .hasMessageContaining("would run for days");
    }

    @Test
    void aDamagedTraceIsReadOrRefusedWithALine() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 300; i++) {
            StringBuilder text = new StringBuilder(WHOLE_GRAMMAR);
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(4), String.valueOf(text.charAt(random.nextInt(text.length()))));
            try {
                assertThat(read(text.toString()).workload().ranks()).isGreaterThan(1);
            } catch (InputException refusal) {
                assertThat(refusal).hasMessageFindingMatch("job.txt:\\d+: ");
            }
        }
    }

    private WorkloadFile read(String text) throws IOException {
        return WorkloadReader.read(Files.writeString(folder.resolve("job.txt"), text));
    }
}
