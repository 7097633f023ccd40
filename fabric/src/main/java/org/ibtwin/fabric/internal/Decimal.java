package org.ibtwin.fabric.internal;

import java.math.BigInteger;

/**
 * An exact decimal, {@code digits} times 10 to the {@code exponent}, whose digits end in no zero. JDK 25 computes huge
 * powers of five when {@code BigDecimal} is first used, which takes a tenth of a short run.
 */
record Decimal(BigInteger digits, int exponent) {
    Decimal {
        while (digits.signum() != 0 && digits.remainder(BigInteger.TEN).signum() == 0) {
            digits = digits.divide(BigInteger.TEN);
            exponent++;
        }
        exponent = digits.signum() == 0 ? 0 : exponent;
    }

    /** Takes digits with at most one point, which may have a minus before them. */
    static Decimal parse(String text) {
        int point = text.indexOf('.');
        return new Decimal(new BigInteger(text.replace(".", "")), point < 0 ? 0 : point + 1 - text.length());
    }

    /** Takes the fewest digits that tell the value from all other doubles. It must be finite. */
    static Decimal of(double value) {
        String text = Double.toString(value);
        int mark = text.indexOf('E');
        return mark < 0
                ? parse(text)
                : parse(text.substring(0, mark)).shifted(Integer.parseInt(text.substring(mark + 1)));
    }

    Decimal times(long factor) {
        return new Decimal(digits.multiply(BigInteger.valueOf(factor)), exponent);
    }

    /** Multiplies by a power of ten. */
    Decimal shifted(int places) {
        return new Decimal(digits, exponent + places);
    }

    /** Keeps so many significant digits. A half goes away from zero. */
    Decimal rounded(int kept) {
        int dropped = digits.abs().toString().length() - kept;
        if (dropped <= 0) {
            return this;
        }
        BigInteger unit = BigInteger.TEN.pow(dropped);
        BigInteger half = unit.shiftRight(1).multiply(BigInteger.valueOf(digits.signum()));
        return new Decimal(digits.add(half).divide(unit), exponent + dropped);
    }

    boolean isWhole() {
        return exponent >= 0;
    }

    /** Drops any fraction. */
    BigInteger wholePart() {
        BigInteger power = BigInteger.TEN.pow(Math.abs(exponent));
        return isWhole() ? digits.multiply(power) : digits.divide(power);
    }

    double toDouble() {
        return Double.parseDouble(digits + "e" + exponent);
    }

    /** Writes it without a power of ten. */
    @Override
    public String toString() {
        if (isWhole()) {
            return wholePart().toString();
        }
        String plain = digits.abs().toString();
        String padded = "0".repeat(Math.max(0, 1 - exponent - plain.length())) + plain;
        int point = padded.length() + exponent;
        return (digits.signum() < 0 ? "-" : "") + padded.substring(0, point) + "." + padded.substring(point);
    }
}
