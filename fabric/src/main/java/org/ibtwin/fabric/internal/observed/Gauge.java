package org.ibtwin.fabric.internal.observed;

import java.util.List;
import java.util.OptionalDouble;

/**
 * What a module measures, with the limits that its maker set.
 *
 * @param values one, or one for each lane; none if unknown
 */
public record Gauge(List<Double> values, OptionalDouble low, OptionalDouble high) {
    public static final Gauge UNKNOWN = of(List.of());

    public Gauge {
        values = List.copyOf(values);
    }

    public static Gauge of(List<Double> values) {
        return new Gauge(values, OptionalDouble.empty(), OptionalDouble.empty());
    }

    public OptionalDouble min() {
        return values.stream().mapToDouble(Double::doubleValue).min();
    }

    public OptionalDouble max() {
        return values.stream().mapToDouble(Double::doubleValue).max();
    }
}
