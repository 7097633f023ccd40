package org.ibtwin.wire.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MadTest {
    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }

    @Test
    void fieldsAgreeWithArithmeticOnOneBigNumber() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            byte[] bytes = new byte[24];
            random.nextBytes(bytes);
            Field field = new Field(random.nextInt(128), 1 + random.nextInt(64));
            int shift = 8 * bytes.length - field.bitOffset() - field.bits();
            BigInteger mask = BigInteger.ONE.shiftLeft(field.bits()).subtract(BigInteger.ONE);
            BigInteger before = new BigInteger(1, bytes);
            long value = random.nextLong();

            assertThat(Struct.over(bytes).getLong(field))
                    .isEqualTo(before.shiftRight(shift).and(mask).longValue());
            Struct.over(bytes).set(field, value);
            assertThat(new BigInteger(1, bytes))
                    .isEqualTo(before.andNot(mask.shiftLeft(shift))
                            .or(BigInteger.valueOf(value).and(mask).shiftLeft(shift)));
        }
    }

    @Test
    void aDirectedRequestHasTheBytesOfTheStandard() {
        Mad request = Mad.request(MadClass.DIRECTED, MadMethod.SET, PortInfo.ID, 7)
                .setTransactionId(0x1234)
                .setMKey(0xAB);

        byte[] sent = Datagram.along(DirectedRoute.of(1, 200), request).mad().toBytes();

        assertThat(sent)
                .hasSize(256)
                .startsWith(
                        bytes("01810102 0000 00 02 0000000000001234 0015 0000 00000007 00000000000000ab ffff ffff"));
        assertThat(Arrays.copyOfRange(sent, 128, 132)).isEqualTo(bytes("00 01 c8 00"));
        assertThat(request.response(MadStatus.INVALID_VALUE).toBytes()).startsWith(bytes("01810181 801c"));
    }

    @Test
    void aShortMadKeepsItsLengthAndReadsAsZeros() {
        Mad mad = Mad.of(bytes("0103"));

        assertThat(mad.toBytes()).hasSize(2);
        assertThat(mad.attribute()).isZero();
        assertThat(mad.data().length()).isEqualTo(200);
    }

    @Test
    void theWayBackIsTheReturnPathReversed() {
        byte[] request = new byte[256];
        request[7] = 3;
        System.arraycopy(bytes("05 11 02"), 0, request, 193, 3);

        assertThat(DirectedRoute.backFrom(Mad.of(request))).hasToString("0,2,17,5");
    }

    @Test
    void extendedSpeedsCountOnlyWhereTheEndPortHasTheCapability() {
        byte[] port = new byte[64];
        port[31] = 16;
        port[35] = 0x47;
        port[62] = 0x47;
        byte[] capable = new byte[64];
        capable[22] = 0x40;

        assertThat(RateCode.read(Struct.over(port), Struct.over(capable)))
                .isEqualTo(new RateCode(2, RateCode.Speed.HDR));
        assertThat(RateCode.read(Struct.over(port), Struct.zeros(64))).isEqualTo(new RateCode(2, RateCode.Speed.QDR));
        assertThat(RateCode.read(Struct.zeros(64), Struct.zeros(64))).isNull();
    }
}
