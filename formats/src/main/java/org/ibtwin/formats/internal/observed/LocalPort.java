package org.ibtwin.formats.internal.observed;

import java.util.Optional;
import java.util.stream.Stream;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;

/** A port as the kernel shows it, in sysfs and through ibstat and ibstatus. */
final class LocalPort {
    private final int number;
    private final PortReading.Builder reading = PortReading.of(NodeRef.UNKNOWN.port(PortRef.UNNUMBERED));
    private String state = "";
    private String physicalState = "";
    private boolean isEthernet;
    private long guid;
    private int lid;

    LocalPort(int number) {
        this.number = number;
    }

    /** Takes a field under its {@link Values#key}, and tells whether it is a port's. */
    boolean take(String key, String value) {
        switch (key) {
            case "state" -> state = value;
            case "physicalstate", "physstate" -> physicalState = value;
            case "rate" ->
                (value.contains("Gb") ? LinkWords.kernelRate(value) : totalRate(value)).ifPresent(reading::rate);
            case "baselid", "lid" -> lid = Values.lid(value);
            case "portguid" -> guid = Values.hex(value);
            case "defaultgid" -> guid = value.contains(":") ? Values.guidOfGid(value) : 0;
            case "linklayer" -> isEthernet = value.equalsIgnoreCase("Ethernet");
            default -> {
                return false;
            }
        }
        return true;
    }

    PortReading.Builder builder() {
        return reading;
    }

    PortReading reading(NodeRef adapter) {
        LinkWords.status(state, physicalState).ifPresent(reading::status);
        if (isEthernet) {
            reading.ethernet();
        }
        return reading.port(adapter.withPortGuid(guid).withLid(lid).port(number))
                .build();
    }

    /** Reads ibstat's product of the width and a lane's nominal rate. */
    private static Optional<LinkRate> totalRate(String text) {
        double gbps = Values.decimal(text).orElse(0);
        return Stream.of(4, 2, 1, 8, 12)
                .flatMap(width -> {
                    String lane = Double.toString(gbps / width).replaceFirst("\\.0$", "");
                    return LinkWords.rate(width + "x", text.contains("FDR10") && lane.equals("10") ? "FDR10" : lane)
                            .stream();
                })
                .findFirst();
    }
}
