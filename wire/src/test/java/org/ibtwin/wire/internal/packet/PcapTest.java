package org.ibtwin.wire.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.wire.internal.Opcode;
import org.ibtwin.wire.internal.Struct;
import org.junit.jupiter.api.Test;

class PcapTest {
    private static final String BIG_ENDIAN_NANOSECONDS = "a1b23c4d 00020004 0000000000000000 0000ffff 000000c5";

    @Test
    void aRecordIsWrittenAsIbdumpWritesIt() throws IOException {
        ErfRecord erf = new ErfRecord(ErfRecord.timestampOf(2_500_000_000_000L), 1, false, Struct.over(hex("abcdef")));

        assertThat(written(List.of(erf)))
                .isEqualTo(hex("d4c3b2a1 02000400 0000000000000000 ffff0000 c5000000"
                        + "02000000 20a10700 13000000 13000000"
                        + "0000008002000000 15 05 0013 0000 0003 abcdef"));
    }

    @Test
    void extensionHeadersPaddingAndOtherRecordsArePassedOver() throws IOException {
        List<ErfRecord> records = read(hex(BIG_ENDIAN_NANOSECONDS
                + "00000000 00000000 00000018 00000018  0000000000000000 30 04 0018 0000 0008 1111111111111111"
                + "00000001 00000000 00000028 00000028  0000000001000000 95 16 0028 0000 0003"
                + "9100000000000000 1100000000000000  abcdef 0000000000"));

        assertThat(records).singleElement().satisfies(erf -> {
            assertThat(erf.timestamp()).isEqualTo(1L << 32);
            assertThat(erf.captureInterface()).isEqualTo(2);
            assertThat(erf.isDamaged()).isTrue();
            assertThat(erf.packet()).hasToString("abcdef");
        });
    }

    @Test
    void otherFilesAndCutOnesAreRefused() throws IOException {
        byte[] whole = written(List.of(new ErfRecord(0, 0, false, Struct.zeros(30))));
        for (int length = 25; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatIOException().isThrownBy(() -> read(cut)).withMessage("record 1 is cut short");
        }
        assertThatIOException().isThrownBy(() -> read(new byte[0])).withMessageContaining("no pcap file");
        assertThatIOException()
                .isThrownBy(() -> read(hex("0a0d0d0a" + "00".repeat(20))))
                .withMessageContaining("editcap");
        assertThatIOException()
                .isThrownBy(() -> read(hex(BIG_ENDIAN_NANOSECONDS.replace("c5", "01"))))
                .withMessageContaining("link type is 1");
    }

    @Test
    void eachPacketOfACaptureIsRebuiltToTheSameBytes() throws IOException {
        Random random = new Random(1);
        byte[] capture = written(Arrays.stream(Opcode.values())
                .flatMap(
                        opcode -> Stream.of(false, true).map(global -> PacketTest.randomPacket(random, opcode, global)))
                .map(packet -> new ErfRecord(
                        random.nextLong(1L << 50), random.nextInt(2), random.nextBoolean(), packet.encode()))
                .toList());

        assertThat(written(read(capture))).isEqualTo(capture);
        assertThat(read(capture)).hasSize(2 * Opcode.values().length).allSatisfy(PcapTest::isRebuiltToTheSameBytes);
    }

    @Test
    void eachPacketThatHardwareSentIsRebuiltToTheSameBytes() throws IOException {
        byte[] capture = Files.readAllBytes(Corpus.file("pcap/rdma-write-erf.pcap"));

        assertThat(read(capture)).hasSize(77).allSatisfy(PcapTest::isRebuiltToTheSameBytes);
    }

    private static void isRebuiltToTheSameBytes(ErfRecord erf) {
        assertThat(PacketTest.rebuilt(Packet.decode(erf.packet())).encode())
                .hasToString(erf.packet().toString());
    }

    private static byte[] written(List<ErfRecord> records) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PcapWriter writer = new PcapWriter(out);
        for (ErfRecord erf : records) {
            writer.write(erf);
        }
        return out.toByteArray();
    }

    private static List<ErfRecord> read(byte[] file) throws IOException {
        return PcapReader.read(new ByteArrayInputStream(file));
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }
}
