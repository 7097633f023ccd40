package org.ibtwin.formats.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.testkit.Corpus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenSmConfTest {
    @TempDir
    Path folder;

    @Test
    void readsTheFileOfARealSite() {
        OpenSmConf conf = OpenSmConf.read(Corpus.file("opensm-conf/scinet10-opensm.conf"));

        assertThat(conf.take("sm_priority").orElseThrow().number(0, 15)).isEqualTo(15);
        assertThat(conf.take("subnet_prefix").orElseThrow().bits64()).isEqualTo(0x2001_0468_1f07_b005L);
        assertThat(conf.take("qos").orElseThrow().flag()).isFalse();
        assertThat(conf.take("qos_sl2vl").orElseThrow().split(",")).hasSize(16);
        assertThat(conf.take("root_guid_file")).isEmpty();
        assertThat(conf.ignored()).contains("perfmgr").doesNotContain("sm_priority", "lfts_file");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"n 18|18", "n\t0x12|18", "n 022|18", "  n  \"18\"  # why|18", "n -1|-1", "n 0|0"})
    void readsNumbersAsCDoes(String line, int expected) throws IOException {
        assertThat(read(line).take("n").orElseThrow().number(-1, 31)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"16", "-1", "09", "1.5", "five", "5 6", "", "0xffffffffffffffff", "-0xffffffffffffffff"})
    void aBadNumberNamesItsLine(String text) throws IOException {
        OpenSmValue value =
                read("# mine\nsm_priority " + text).take("sm_priority").orElseThrow();

        assertThatThrownBy(() -> value.number(0, 15))
                .isInstanceOf(InputException.class)
                .hasMessageEndingWith(
                        "opensm.conf:2: sm_priority cannot be '" + text + "'; write a number from 0 to 15");
    }

    @Test
    void refusesAFlagThatOpenSmWouldTakeForItsOpposite() throws IOException {
        OpenSmValue value = read("qos true").take("qos").orElseThrow();

        assertThatThrownBy(value::flag).hasMessageContaining("opensm.conf:1: qos cannot be 'true'");
    }

    @Test
    void theLastLineCountsAndNullUnsets() throws IOException {
        OpenSmConf conf = read("lmc 1\nlmc 2\nroot_guid_file a\nroot_guid_file (null)");

        assertThat(conf.take("lmc").orElseThrow().number(0, 7)).isEqualTo(2);
        assertThat(conf.take("root_guid_file")).isEmpty();
    }

    @Test
    void listsWhatNobodyTook() throws IOException {
        OpenSmConf conf = read("perfmgr TRUE\nlmc 1\nsm_priorty 3\n");
        conf.take("lmc");

        assertThat(conf.notices())
                .map(Notice::message)
                .singleElement()
                .asString()
                .endsWith("ignored 2 options: perfmgr, sm_priorty");
    }

    @Test
    void anEmptyFileSetsNothing() throws IOException {
        assertThat(read("").notices()).isEmpty();
    }

    @Test
    void refusesALineOfAnotherFormat() {
        assertThatThrownBy(() -> read("lmc 0\nsm_priority=3"))
                .hasMessageContaining("opensm.conf:2: 'sm_priority=3' is no option");
    }

    private OpenSmConf read(String text) throws IOException {
        return OpenSmConf.read(Files.writeString(folder.resolve("opensm.conf"), text));
    }
}
