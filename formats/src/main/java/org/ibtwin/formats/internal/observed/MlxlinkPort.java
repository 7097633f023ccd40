package org.ibtwin.formats.internal.observed;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.PortStatus;
import org.ibtwin.fabric.internal.observed.Signal;
import org.jspecify.annotations.Nullable;

/** What one run of mlxlink says of a port. */
final class MlxlinkPort {
    private static final Pattern SPEED_NAME = Pattern.compile("\\b(?:FDR10|[SDQFEHNX]DR)\\b");
    private static final Pattern GENERATION = Pattern.compile("([\\d.]++)G");
    private static final Pattern LANES = Pattern.compile("(\\d{1,2})X");
    private static final OptionalDouble NONE = OptionalDouble.empty();

    private final Map<String, String> texts = new HashMap<>();
    private final Counters.Builder counters = Counters.builder();
    private final CableDraft cable = new CableDraft();
    private Signal errorRates = Signal.UNKNOWN;

    /** Returns the value that a field already has. */
    Optional<String> get(String key) {
        return Optional.ofNullable(texts.get(key));
    }

    /** Takes a field under its {@link Values#key}. */
    void take(String key, String value) {
        switch (key) {
            case "rawphysicalber" -> measure(Signal.measured(Values.ber(value), NONE, NONE, NONE));
            case "effectivephysicalber" -> measure(Signal.measured(NONE, Values.ber(value), NONE, NONE));
            case "symbolber" -> measure(Signal.measured(NONE, NONE, Values.ber(value), NONE));
            case "timesincelastclearmin" ->
                Values.decimal(value)
                        .ifPresent(
                                minutes -> measure(Signal.measured(NONE, NONE, NONE, OptionalDouble.of(60 * minutes))));
            case "linkdowncounter" -> count(PortCounter.LINK_DOWNED, "", value);
            case "linkerrorrecoverycounter" -> count(PortCounter.LINK_ERROR_RECOVERIES, "", value);
            case "symbolerrors" -> count(null, "PhySymbolErrors", value);
            case "effectivephysicalerrors" -> count(null, "PhyEffectiveErrors", value);
            default -> cable.take(key, value);
        }
        texts.put(key, value);
    }

    /** A port that is down has no speed, so its state tells, unless it offers InfiniBand's speeds. */
    boolean isEthernet() {
        return text("speed").matches("\\d.*")
                || (text("physicalstate").startsWith("ETH")
                        && speeds("speed").isEmpty()
                        && speeds("enabledlinkspeed").isEmpty());
    }

    void addTo(Readings readings, PortRef port) {
        PortReading reading = reading(port);
        if (!reading.equals(PortReading.of(port).build())) {
            readings.port(port).fillFrom(reading);
        }
        String firmware = Values.firmware(text("firmwareversion"));
        if (!firmware.isEmpty()) {
            readings.node(port.node()).firmware(firmware);
        }
        pcie(0).ifPresent(link -> readings.node(port.node()).pcie(link));
        pcie(1).ifPresent(link -> readings.node(port.node()).capablePcie(link));
    }

    private PortReading reading(PortRef port) {
        PortReading.Builder reading = PortReading.of(port)
                .counters(counters.build())
                .signal(errorRates)
                .signal(LinkWords.coding(text("fec"), false));
        status().ifPresent(reading::status);
        cable.build().ifPresent(reading::cable);
        if (isEthernet()) {
            return reading.ethernet().build();
        }
        speeds("speed")
                .forEach(speed -> LinkWords.rate(text("width"), speed.name()).ifPresent(reading::rate));
        List<LinkSpeed> ofCable = speeds("supportedcablespeed");
        speeds("enabledlinkspeed").stream()
                .filter(speed -> ofCable.isEmpty() || ofCable.contains(speed))
                .max(Comparator.naturalOrder())
                .flatMap(speed -> LinkWords.rate(text("width"), speed.name()))
                .ifPresent(reading::enabledRate);
        return reading.build();
    }

    /** The state is that of the firmware's state machine, which knows no subnet manager. */
    private Optional<PortStatus> status() {
        String state = Values.key(Values.text(text("state")));
        if (state.isEmpty()) {
            return Optional.empty();
        } else if (state.startsWith("disable") || state.equals("closeport")) {
            return Optional.of(PortStatus.DISABLED);
        }
        return Optional.of(
                state.equals("active")
                        ? PortStatus.ACTIVE
                        : state.equals("physicallinkup") ? PortStatus.INITIALIZING : PortStatus.DOWN);
    }

    private List<LinkSpeed> speeds(String key) {
        return SPEED_NAME
                .matcher(text(key))
                .results()
                .map(name -> LinkSpeed.valueOf(name.group()))
                .toList();
    }

    /** Reads the active link at 0 and the enabled one at 1, from {@code 8G-Gen 3 (16G-Gen 4)} and {@code 8X (16X)}. */
    private Optional<Pcie> pcie(int position) {
        Optional<MatchResult> speed = GENERATION
                .matcher(text("linkspeedactiveenabled"))
                .results()
                .skip(position)
                .findFirst();
        Optional<MatchResult> width = LANES.matcher(text("linkwidthactiveenabled"))
                .results()
                .skip(position)
                .findFirst();
        return speed.flatMap(
                rate -> width.flatMap(lanes -> LspciParser.pcie(rate.group(1), Integer.parseInt(lanes.group(1)))));
    }

    private void measure(Signal part) {
        errorRates = part.orElse(errorRates);
    }

    private void count(@Nullable PortCounter standard, String name, String value) {
        new CounterNames.Name(standard, name).add(counters, value);
    }

    private String text(String key) {
        return texts.getOrDefault(key, "");
    }
}
