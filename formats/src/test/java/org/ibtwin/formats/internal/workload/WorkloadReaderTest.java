package org.ibtwin.formats.internal.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadReaderTest {
    @TempDir
    Path folder;

    @Test
    void aMatrixAsPeopleTypeItReadsWhole() throws IOException {
        WorkloadFile file = read("""
                \uFEFF# two steps\r
                Nodes 4\r
                Connections\t3\r
                Triggers 1\r
                \r
                0->1 id 1 start 1.5e3 size 100 send_done_trigger 7\r
                2 -> 3  start 0 size 20 recv_done_trigger 7 prio 2  # urgent\r
                3->0 trigger 7 size 3\r
                trigger id 7 barrier count 2""");

        assertThat(file.workload().ranks()).isEqualTo(4);
        assertThat(file.workload().shareDone(0, 100)).isEqualTo(100.0 / 123);
        assertThat(file.notices()).extracting(Notice::code).containsExactly("priorities-ignored");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0->1 start 0 size 1                                        | :1: a flow comes before the header
            Nodes 2;0->2 start 0 size 1                                | :2: the destination must be a whole number from 0 to 1
            Nodes 2;1->1 start 0 size 1                                | :2: node 1 sends to itself
            Nodes 2;0->1 start 5us size 1                              | :2: start must be
            Nodes 2;0->1 start 0 size                                  | :2: the line ends where the value of size
            Nodes 2;0->1 start 0.000000 size 0                         | :2: size 0 is htsim's endless flow
            Nodes 2;0->1 size 1                                        | :2: a flow needs
            Nodes 2;0->1 start 0 sise 1                                | :2: a flow has no option 'sise'
            Nodes 2;Connections 2;0->1 start 0 size 1                  | :3: the header says 'Connections 2', but the file has 1
            Nodes 2;0->1 trigger 4 size 1;1->0 start 0 size 1          | :2: trigger 4 is not defined
            Nodes 2;trigger id 4 oneshot;0->1 trigger 4 size 1 send_done_trigger 4 | :3: this flow would never start
            Nodes 2;trigger id 4 barrier                               | :2: write a trigger as
            Nodes 2                                                    | :1: the file has no flow
            Dear all                                                   | :1: 'Dear all' is no line of a connection matrix
            """)
    void aFaultIsToldWithItsLine(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace(';', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("job.cm" + message);
    }

    private WorkloadFile read(String text) throws IOException {
        return WorkloadReader.read(Files.writeString(folder.resolve("job.cm"), text));
    }
}
