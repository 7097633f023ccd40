package org.ibtwin.twin.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioReaderTest {
    private static final String GOOD = """
            version: 1
            fabric:
              rate: 4xEDR
              switches: a, b
              hosts: n[1-4]
              links:
                - from: n[1-4]
                  to: a, b
                - {from: a, to: b, cables: 2}
            routing: {engine: auto}
            partitions: [{name: red, pkey: 0x10, full: "n[1-4]"}]
            managers: {at: [n1, n2], poll-interval: 1s}
            settings:
              mtu: 2048
              ack-timeout: 14
            workloads:
              - workload: allreduce
                size: 1MiB
                partition: red
              - name: radar
                duration: 1ms
                failover: weighted 7:3 heartbeat 1ms
                streams:
                  - {name: raw, from: "n[1-2]", to: n3, size: 1KiB, period: 1ms}
                  - {name: sum, after: raw, to: n4, size: 64, deadline: 1ms}
            groups:
              psu: a, n1
            faults:
              - link-down a:1 at 50us
            expect:
              - margin of sum >= 1us
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            version: 1        | version: 2           |  1 | reads scenarios of version 1, not '2'
            version: 1        | title: none          |  1 | 'version:' is missing
            settings:         | setings:             | 13 | did you mean 'settings'?
            mtu: 2048         | mut: 2048            | 14 | did you mean 'mtu'?
            mtu: 2048         | ack-timeout: 3       | 15 | given twice, also in line 14
            mtu: 2048         | mtu: 9000            | 14 | the MTU is one of
            mtu: 2048         | mtu:                 | 14 | has nothing
            mtu: 2048         | mtu: [1, 2]          | 14 | needs a single value
            ack-timeout: 14   | ack-timeout: 500     | 15 | a time needs its unit
            `  mtu: 2048`     | `\tmtu: 2048`        | 14 | indent with spaces
            `  mtu: 2048`     | ---                  | 14 | a file holds one document
            "n[1-2]"          | n[1-2]               | 24 | put a host list in quotes
            to: a, b          | to: a, bb            |  8 | did you mean 'b'?
            to: a, b          | to: a:1              |  7 | a:1 would get a second cable
            rate: 4xEDR       | rate: 100G           |  3 | is no link rate
            rate: 4xEDR       | file: fabric.txt     |  4 | leave out 'switches:'
            hosts: n[1-4]     | hosts: n[1-5]        |  5 | n5 has no link
            hosts: n[1-4]     | hosts: n[1-4], a     |  5 | two nodes called 'a'
            cables: 2         | cables: 254          |  9 | would need more than 254 ports
            engine: auto      | engine: minhops      | 10 | did you mean 'minhop'?
            pkey: 0x10        | pkey: ten            | 11 | is no P_Key
            at: [n1, n2]      | at: [n1, n9]         | 12 | no node has the name
            workload: allreduce | workload: allredcue | 17 | allreduce
            size: 1MiB        | size: 1M             | 18 | '1M' is no size
            size: 1MiB        | hosts: n[1-9]        | 18 | no node has the name
            partition: red    | partition: blue      | 19 | no partition has the name
            duration: 1ms     | start: 1ms           | 20 | 'duration:' is missing
            weighted 7:3      | weighed 7:3          | 22 | did you mean 'weighted'?
            heartbeat 1ms     | rearm 1ms            | 22 | is no failover
            period: 1ms       | period: 0            | 24 | the period must be more than 0
            period: 1ms       | period: 1ps          | 24 | too many frames
            name: sum         | name: raw            | 25 | another workload or stream is called 'raw'
            after: raw        | after: row           | 25 | did you mean 'raw'?
            after: raw,       | after: raw, from: n1, | 25 | would never send
            to: n4            | to: n3               | 25 | its own receiver
            psu: a, n1        | psu: a, m1           | 27 | no node has the name
            a:1 at 50us       | a:9 at 50us          | 29 | a has no port '9'
            margin of sum     | margn of sum         | 31 | did you mean 'margin'?
            margin of sum     | margin of summ       | 31 | did you mean 'sum'?
            >= 1us            | is 1us               | 31 | is no expectation
            """)
    void aMistakeGetsItsLineAndAdvice(String right, String wrong, int line, String advice) {
        assertThat(GOOD).contains(right);
        assertThatThrownBy(() -> Scripts.read(folder, GOOD.replace(right, wrong)))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(folder.resolve("s.yaml") + ":" + line + ": ")
                .hasMessageContaining(advice);
    }

    @Test
    void aDamagedFileIsReadOrRefusedButNeverCrashes() {
        Random random = new Random(5);
        List<String> scraps = List.of("", " ", "\n", "-", ":", "[", "]", "{", "}", ",", "0", "9999", "*x", "&x ", "\"");
        List<String> refusals = new ArrayList<>();
        for (int round = 0; round < 300; round++) {
            int at = random.nextInt(GOOD.length() - 8);
            String scrap = scraps.get(random.nextInt(scraps.size()));
            try {
                Scripts.read(folder, GOOD.substring(0, at) + scrap + GOOD.substring(at + random.nextInt(8)));
            } catch (InputException e) {
                refusals.add(e.getMessage());
            }
        }
        assertThat(refusals)
                .hasSizeGreaterThan(200)
                .filteredOn(message -> !message.matches("(?s).*s\\.yaml:\\d+: .*"))
                .isEmpty();
    }

    @Test
    void cablesTakeTheLowestPortsThatNoneHasNamed() {
        Scenario scenario = Scripts.read(folder, """
                version: 1
                fabric:
                  rate: 4xHDR
                  switches: [l1, l2]
                  hosts: n[1-4]
                  links:
                    - {from: "n[1-4]", to: "l[1-2]", pairing: spread}
                    - {from: "l1:1", to: "l2:9", rate: 1xSDR}
                workloads: [{workload: shift}]
                """);

        assertThat(scenario.fabric().fabric().links())
                .map(Link::toString)
                .containsExactly("l1:1 <-> l2:9", "l1:2 <-> n1:1", "l1:3 <-> n2:1", "l2:1 <-> n3:1", "l2:2 <-> n4:1");
    }

    @Test
    void filesAreFoundBesideTheScenario() throws IOException {
        Files.copy(Path.of("../examples/two-level.txt"), folder.resolve("tree.txt"));
        Files.writeString(folder.resolve("one.cm"), "Nodes 2\n0->1 start 0 size 958\n");
        Files.writeString(folder.resolve("p.conf"), "Default=0x7fff: ALL=full;\nred=0x10, sl=3: ALL=full;\n");

        String yaml = """
                version: 1
                fabric: tree.txt
                partitions: p.conf
                workloads: [{workload: one.cm, partition: red}]
                """;

        Scenario scenario = Scripts.read(folder, "\uFEFF" + yaml.replace("\n", "\r\n"));

        assertThat(scenario.activities().getFirst().transport().serviceLevel()).hasValue(3);
        assertThat(scenario.run().activities().getFirst().job().simulation().deliveredBytes())
                .isEqualTo(958);
    }

    @Test
    void twoSubnetsServeOneJobOnlyWithFailover() {
        assertThatThrownBy(() -> Scripts.read(folder, Scripts.TWO_SUBNETS + "workloads: [{workload: shift}]"))
                .hasMessageContaining("no cables lead from n1:1 to n1:2");
    }
}
