package org.ibtwin.formats.internal.observed;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.Medium;
import org.ibtwin.fabric.internal.observed.Cable;
import org.ibtwin.fabric.internal.observed.Gauge;
import org.ibtwin.formats.internal.LineCursor;

/** What ibdiagnet or mlxlink says of a module, field by field. */
final class CableDraft {
    private static final Pattern LANE_POWER = Pattern.compile("[rt]x\\dpower");
    private static final Pattern DBM = Pattern.compile("(?:(\\S++) ?mW, ?)?(-?[\\d.]++) ?dBm");
    private static final Pattern METRES = Pattern.compile("(\\d{1,5}(?:\\.\\d++)?) ?m?");
    private static final Pattern WITH_LIMITS = Pattern.compile("([^\\[]*+)(?:\\[(\\S+?)\\.\\.(\\S+?)\\])?");
    private static final String NO_SEPARABLE_CONNECTOR = "35";

    /** What a module can measure. Beyond that lie placeholders and other units. */
    private static final double LEAST_DBM = -50;

    private static final double MOST_DBM = 15;

    private final Map<String, String> texts = new HashMap<>();
    private final Dial celsius = new Dial();
    private final Dial rx = new Dial();
    private final Dial tx = new Dial();
    private OptionalDouble metres = OptionalDouble.empty();

    private static final class Dial {
        final List<Double> values = new ArrayList<>();
        OptionalDouble low = OptionalDouble.empty();
        OptionalDouble high = OptionalDouble.empty();

        /** A module that measures nothing gives zeros throughout. */
        Gauge gauge() {
            boolean hasLimits = low.isPresent() && high.isPresent() && low.getAsDouble() < high.getAsDouble();
            if (hasLimits) {
                return values.isEmpty() ? Gauge.UNKNOWN : new Gauge(values, low, high);
            }
            return values.stream().allMatch(value -> value == 0) ? Gauge.UNKNOWN : Gauge.of(values);
        }

        /** Reads mlxlink's {@code 1.5,-0.3 [-8..4]}. */
        void read(String text) {
            Matcher parts = WITH_LIMITS.matcher(text);
            LineCursor.require(parts.matches());
            for (String lane : parts.group(1).split(",", -1)) {
                Values.decimal(lane.strip()).ifPresent(values::add);
            }
            if (parts.group(2) != null) {
                low = Values.decimal(parts.group(2));
                high = Values.decimal(parts.group(3));
            }
        }
    }

    /** Takes a field under its {@link Values#key}. Most of them say nothing that we use. */
    void take(String key, String value) {
        switch (key) {
            case "vendor", "vendorname" -> texts.put("vendor", Values.text(value));
            case "pn", "vendorpartnumber" -> texts.put("part", Values.text(value));
            case "sn", "vendorserialnumber" -> texts.put("serial", Values.text(value));
            case "type", "typedesc", "cabletechnology" -> texts.put("technology", value.toLowerCase(Locale.ROOT));
            case "cabletype", "connector" -> texts.put(key, value.toLowerCase(Locale.ROOT));
            case "length", "lengthdesc", "lengthcopperoractive", "transferdistancem" -> takeLength(value);
            case "temperature", "temperaturec" -> celsius.read(value);
            case "alarmtemperaturehighthresh" -> celsius.high = Values.decimal(value);
            case "alarmtemperaturelowthresh" -> celsius.low = Values.decimal(value);
            case "rxpowercurrentdbm", "txpowercurrentdbm" -> light(key).read(value);
            case "rxpowerhighthresh", "txpowerhighthresh" -> light(key).high = dbm(value);
            case "rxpowerlowthresh", "txpowerlowthresh" -> light(key).low = dbm(value);
            default -> takeLanePower(key, value);
        }
    }

    /** Gives nothing for an empty cage. */
    Optional<Cable> build() {
        Optional<Medium> medium = medium();
        if (medium.isEmpty() && (text("vendor") + text("part") + text("serial")).isEmpty()) {
            return Optional.empty();
        }
        boolean hasLight = medium.map(Medium::isOptical).orElse(true);
        return Optional.of(new Cable(
                text("vendor"),
                text("part"),
                text("serial"),
                medium,
                isTransceiver() ? OptionalDouble.empty() : metres,
                celsius.gauge(),
                hasLight ? rx.gauge() : Gauge.UNKNOWN,
                hasLight ? tx.gauge() : Gauge.UNKNOWN));
    }

    private Optional<Medium> medium() {
        String technology = text("technology");
        if (technology.contains("copper") || text("cabletype").startsWith("passive copper")) {
            boolean isActive =
                    technology.contains("active") || text("cabletype").startsWith("active");
            return Optional.of(isActive ? Medium.ACTIVE_COPPER : Medium.PASSIVE_COPPER);
        } else if (!technology.contains(" nm")) {
            return Optional.empty();
        } else if (!isTransceiver()) {
            return Optional.of(Medium.ACTIVE_OPTICAL);
        }
        return Optional.of(technology.contains("850") ? Medium.MULTIMODE : Medium.SINGLE_MODE);
    }

    /** A transceiver cannot know its fibre. The length that it gives is how far it could reach. */
    private boolean isTransceiver() {
        if (!text("cabletype").isEmpty()) {
            return text("cabletype").contains("separated");
        } else if (!text("technology").contains(" nm")) {
            return false;
        } else if (!Values.isPlaceholder(text("connector"))) {
            return !Set.of(NO_SEPARABLE_CONNECTOR, "0x23").contains(text("connector"));
        }
        return metres.isEmpty() || !text("technology").contains("850");
    }

    private void takeLength(String value) {
        Matcher length = METRES.matcher(value);
        if (length.matches() && Double.parseDouble(length.group(1)) > 0) {
            metres = OptionalDouble.of(Double.parseDouble(length.group(1)));
        }
    }

    /** A bare number is left out, since its unit differs between versions. */
    private void takeLanePower(String key, String value) {
        if (LANE_POWER.matcher(key).matches()) {
            Matcher power = DBM.matcher(value);
            if (power.matches() && (power.group(1) == null || !power.group(1).startsWith("-"))) {
                dbm(power.group(2)).ifPresent(light(key).values::add);
            }
        }
    }

    /** ibdiagnet prints a negative figure of 16 bits as if it had no sign. */
    private static OptionalDouble dbm(String text) {
        return Values.decimal(text).stream()
                .map(value -> value > Short.MAX_VALUE ? value - (1 << Short.SIZE) : value)
                .filter(value -> value >= LEAST_DBM && value <= MOST_DBM)
                .findFirst();
    }

    private Dial light(String key) {
        return key.startsWith("rx") ? rx : tx;
    }

    private String text(String name) {
        return texts.getOrDefault(name, "");
    }
}
