package org.ibtwin.fabric.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JDK's decimals are the judge. */
class DecimalTest {
    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(doubles = {0, -0.0, 1, 0.5, 9999.5, -9999.5, 0.00099995, 1e7, 1e-3, 1e300, Double.MIN_VALUE})
    void edgeCasesAreRoundedAsByTheJdk(double value) {
        assertRoundedAlike(value, 4);
    }

    @Test
    void doublesOfEverySizeAndHalvesAreRoundedAsByTheJdk() {
        for (int trial = 0; trial < 10_000; trial++) {
            assertRoundedAlike(random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30)), random.nextInt(1, 6));
            assertRoundedAlike(random.nextInt(-200_000, 200_000) / 2000.0, 4);
        }
    }

    @Test
    void aTypedNumberTimesAUnitIsExact() {
        for (int trial = 0; trial < 10_000; trial++) {
            String text =
                    digits(random.nextInt(20)) + (random.nextBoolean() ? "." : "") + digits(random.nextInt(1, 12));
            long unit = random.nextBoolean() ? 1L << random.nextInt(41) : Math.powExact(10L, random.nextInt(16));
            BigDecimal expected = new BigDecimal(text).multiply(BigDecimal.valueOf(unit));

            Decimal product = Decimal.parse(text).times(unit);

            assertThat(product.isWhole())
                    .as(text)
                    .isEqualTo(expected.stripTrailingZeros().scale() <= 0);
            assertThat(product.wholePart()).as(text).isEqualTo(expected.toBigInteger());
            assertThat(product.toDouble()).as(text).isEqualTo(expected.doubleValue());
        }
    }

    private String digits(int count) {
        StringBuilder digits = new StringBuilder();
        random.ints(count, -5, 10).forEach(digit -> digits.append(Math.max(0, digit)));
        return digits.toString();
    }

    private static void assertRoundedAlike(double value, int digits) {
        BigDecimal expected = BigDecimal.valueOf(value).round(new MathContext(digits));
        assertThat(Decimal.of(value).rounded(digits))
                .hasToString(expected.stripTrailingZeros().toPlainString());
    }
}
