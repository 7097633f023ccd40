package org.ibtwin.twin.internal.sweep;

import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import org.hipparchus.distribution.continuous.TDistribution;

/**
 * One figure over the seeds that yielded it.
 *
 * @param deviation that of the sample; NaN for one run, as is the half width
 * @param halfWidth of the mean's 95% confidence interval, by Student's t
 */
public record Estimate(int runs, double mean, double deviation, double halfWidth, double min, double max) {
    private static final double UPPER_QUANTILE = 0.975;

    static Estimate of(double... values) {
        DoubleSummaryStatistics sample = DoubleStream.of(values).summaryStatistics();
        int runs = values.length;
        if (sample.getMin() == sample.getMax()) {
            double spread = runs > 1 ? 0 : Double.NaN;
            return new Estimate(runs, values[0], spread, spread, values[0], values[0]);
        }
        double mean = sample.getAverage();
        double deviation = Math.sqrt(DoubleStream.of(values)
                        .map(value -> (value - mean) * (value - mean))
                        .sum()
                / (runs - 1));
        double t = new TDistribution(runs - 1).inverseCumulativeProbability(UPPER_QUANTILE);
        return new Estimate(runs, mean, deviation, t * deviation / Math.sqrt(runs), sample.getMin(), sample.getMax());
    }

    public double low() {
        return mean - halfWidth;
    }

    public double high() {
        return mean + halfWidth;
    }
}
