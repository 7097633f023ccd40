package org.ibtwin.formats.internal;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextInputTest {
    @Test
    void linesAreTheSameWhateverEndsThemAndWhereverTheBufferEnds() throws IOException {
        Random random = new Random(1);
        List<String> lines = IntStream.range(0, 100_000)
                .mapToObj(i -> "é\t" + "x".repeat(i == 7 ? 200_000 : random.nextInt(5)))
                .toList();
        for (String end : List.of("\n", "\r\n", "\r\r\n", "\r")) {
            byte[] bytes = ("\uFEFF" + String.join(end, lines)).getBytes(UTF_8);
            assertThat(linesOf(input(bytes))).isEqualTo(lines);
            assertThat(linesOf(input(gzip(bytes)))).isEqualTo(lines);
        }
    }

    @Test
    void terminalEscapesAreDropped() {
        String text = "\033]0;title\007\033[01;31mred\033[0m\033[K \033(Bplain\n";
        assertThat(linesOf(input(text.getBytes(UTF_8)))).containsExactly("red plain");
    }

    @Test
    void noBreakSpacesBecomePlainOnesAndLettersWithTheSameLastByteStay() {
        assertThat(linesOf(input("a\u00a0b\nvoilà\n".getBytes(UTF_8)))).containsExactly("a b", "voilà");
    }

    @Test
    void aCutOffGzipGivesWhatItHoldsWithANotice() throws IOException {
        List<String> lines =
                IntStream.range(0, 5000).mapToObj(Integer::toString).toList();
        byte[] packed = gzip(String.join("\n", lines).getBytes(UTF_8));
        TextInput input = input(Arrays.copyOf(packed, packed.length / 2));
        List<String> read = linesOf(input);
        assertThat(read.subList(0, read.size() - 1))
                .hasSizeGreaterThan(1000)
                .isEqualTo(lines.subList(0, read.size() - 1));
        assertThat(input.notices().toList()).extracting(Notice::code).containsExactly("cut-off");
    }

    @Test
    void aDamagedGzipIsRefused() throws IOException {
        byte[] packed = gzip("text\n".getBytes(UTF_8));
        packed[packed.length - 6] ^= 1;
        assertRefused(packed, "in:1: cannot be read");
    }

    @Test
    void emptyAndBinaryFilesAreRefusedByFileAndLine() throws IOException {
        assertRefused(new byte[0], "in:1: the file is empty");
        assertRefused(gzip(new byte[0]), "in:1: the file is empty");
        assertRefused(new byte[] {0x7F, 'E', 'L', 'F', 0, 1}, "in:1: this is binary");
        assertRefused("text".getBytes(UTF_16LE), "save it as UTF-8");
    }

    @Test
    void limitsAreStated(@TempDir Path folder) throws IOException {
        assertRefused(("a\n" + "x".repeat(Limits.MAX_LINE_BYTES + 1)).getBytes(UTF_8), "in:2: the line is longer than");
        Path packed =
                Files.write(folder.resolve("big"), gzip("a\n".repeat(1 << 20).getBytes(UTF_8)));
        try (TextInput input = TextInput.open(packed, 1 << 20)) {
            assertThatThrownBy(() -> linesOf(input)).hasMessageContaining("longer than the limit of 1 MiB");
        }
    }

    @Test
    void utf16ReadsLikeUtf8InEitherByteOrderAndGzipped() throws IOException {
        // The odd first letter puts a surrogate pair across each boundary of a buffer.
        String line = "é" + "\uD83D\uDE00".repeat(20_000);
        String text = line + "\r\n机架\r\n";
        byte[] littleEndian = ("\uFEFF" + text).getBytes(UTF_16LE);
        for (byte[] bytes : List.of(text.getBytes(UTF_16), littleEndian, gzip(littleEndian))) {
            assertThat(linesOf(input(bytes))).containsExactly(line, "机架");
        }
    }

    @Test
    void aGzipBombIsRefusedFarBelowTheLimitOnSize() throws IOException {
        byte[] member = gzip((" ".repeat(1023) + "\n").repeat(1024).getBytes(UTF_8));
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        IntStream.range(0, 64).forEach(_ -> bomb.writeBytes(member));
        assertRefused(bomb.toByteArray(), "in: it unpacks to more than the limit of 200 times");
    }

    @Test
    void aPlainFilePastTheLimitIsRefusedUnread(@TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("big"), new byte[2048]);
        assertThatThrownBy(() -> TextInput.open(file, 1024)).hasMessageContaining("longer than the limit of 1 KiB");
    }

    @Test
    void aFolderAndAMissingFileAreNamed(@TempDir Path folder) {
        assertThatThrownBy(() -> TextInput.open(folder)).hasMessageStartingWith(folder + ": is a folder");
        assertThatThrownBy(() -> TextInput.open(folder.resolve("x"))).hasMessageContaining("x: no such file");
    }

    @Test
    void oddLinesReadTheSameFarIntoALongFile() {
        String odd = IntStream.range(0, 17)
                .mapToObj(length -> "x".repeat(length) + "\033[1m\u00e9\ttab\u00a0\r\n" + "y".repeat(length) + "\r")
                .collect(Collectors.joining());
        int fillers = 20_000;

        List<String> late =
                linesOf(input((("-".repeat(999) + "\n").repeat(fillers) + odd).getBytes(StandardCharsets.UTF_8)));

        assertThat(late.subList(fillers, late.size()))
                .hasSize(2 * 17)
                .isEqualTo(linesOf(input(odd.getBytes(StandardCharsets.UTF_8))));
    }

    private static void assertRefused(byte[] bytes, String message) {
        assertThatThrownBy(() -> linesOf(input(bytes)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    private static TextInput input(byte[] bytes) {
        return TextInput.of(new ByteArrayInputStream(bytes), "in");
    }

    private static List<String> linesOf(TextInput input) {
        List<String> lines = new ArrayList<>();
        while (input.next()) {
            lines.add(input.line());
        }
        return lines;
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }
}
