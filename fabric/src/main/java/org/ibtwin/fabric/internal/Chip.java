package org.ibtwin.fabric.internal;

import static org.ibtwin.fabric.LinkSpeed.DDR;
import static org.ibtwin.fabric.LinkSpeed.EDR;
import static org.ibtwin.fabric.LinkSpeed.FDR;
import static org.ibtwin.fabric.LinkSpeed.HDR;
import static org.ibtwin.fabric.LinkSpeed.NDR;
import static org.ibtwin.fabric.LinkSpeed.QDR;
import static org.ibtwin.fabric.LinkSpeed.SDR;
import static org.ibtwin.fabric.LinkSpeed.XDR;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ibtwin.fabric.HostFigure;
import org.ibtwin.fabric.HostProfile;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.Port;

/**
 * A family of Mellanox chips, and the fastest that any product with it runs. Many are also sold in slower grades.
 *
 * <p>The ids are those of the PCI ID Repository (pci.ids, vendor 15b3). It lacks or does not name InfiniScale IV,
 * SwitchX and Switch-IB, whose ids are from dumps of real switches. Speeds are those of the products. Slots, message
 * rates and latencies are estimates, near to what vendors state.
 */
public sealed interface Chip {
    /** Of each speed, the first is the one to assume. */
    List<Adapter> ADAPTERS = List.of(
            new Adapter("ConnectX", DDR, List.of(0x634A, 0x6732), new Pcie(2, 8), 20),
            new Adapter("ConnectX-2", QDR, List.of(0x673C), new Pcie(2, 8), 20),
            new Adapter("ConnectX-3", FDR, List.of(0x1003), new Pcie(3, 8), 35),
            new Adapter("ConnectX-3 Pro", FDR, List.of(0x1007), new Pcie(3, 8), 35),
            new Adapter("Connect-IB", FDR, List.of(0x1011), new Pcie(3, 16), 130),
            new Adapter("ConnectX-4", EDR, List.of(0x1013), new Pcie(3, 16), 150),
            new Adapter("ConnectX-5", EDR, List.of(0x1017), new Pcie(3, 16), 200),
            new Adapter("ConnectX-5 Ex", EDR, List.of(0x1019), new Pcie(4, 16), 200),
            new Adapter("ConnectX-6", HDR, List.of(0x101B), new Pcie(4, 16), 215),
            new Adapter("BlueField-2", HDR, List.of(0xA2D6), new Pcie(4, 16), 215),
            new Adapter("ConnectX-7", NDR, List.of(0x1021), new Pcie(5, 16), 330),
            new Adapter("BlueField-3", NDR, List.of(0xA2DC), new Pcie(5, 16), 330),
            new Adapter("ConnectX-8", XDR, List.of(0x1023), new Pcie(6, 16), 330));

    List<Switch> SWITCHES = List.of(
            new Switch("InfiniScale", SDR, List.of(), 200_000),
            new Switch("InfiniScale III", DDR, List.of(), 140_000),
            new Switch("InfiniScale IV", QDR, List.of(0xBD36), 100_000),
            new Switch("SwitchX", FDR, List.of(0xC738), 170_000),
            new Switch("Switch-IB", EDR, List.of(0xCB20), 90_000),
            new Switch("Switch-IB 2", EDR, List.of(0xCF08), 90_000),
            new Switch("Quantum", HDR, List.of(0xD2F0), 130_000),
            new Switch("Quantum-2", NDR, List.of(0xD2F2), 130_000),
            new Switch("Quantum-3", XDR, List.of(0xD2F4), 130_000));

    String name();

    LinkSpeed topSpeed();

    List<Integer> deviceIds();

    record Adapter(String name, LinkSpeed topSpeed, List<Integer> deviceIds, Pcie slot, double millionsPerSecond)
            implements Chip {

        /** Goes by the device id, or else by the speed of the port's link. */
        public static Adapter of(Port port) {
            return withId(ADAPTERS, port.node())
                    .orElseGet(() -> usualAt(ADAPTERS, port.link().rate().speed()));
        }

        /** Returns what sets this adapter apart from others. */
        public HostProfile profile() {
            return HostProfile.empty().withPcie(slot).with(HostFigure.MESSAGE_RATE, millionsPerSecond);
        }
    }

    record Switch(String name, LinkSpeed topSpeed, List<Integer> deviceIds, long latencyPs) implements Chip {
        /** Goes by the device id, or else by the speed of the fastest link. */
        public static Switch of(Node node) {
            return withId(SWITCHES, node).orElseGet(() -> usualAt(SWITCHES, fastestLink(node)));
        }
    }

    /** Goes by the device id alone, since resellers put their own vendor id on the same chips. */
    static Optional<Chip> byDeviceId(Node node) {
        return Chip.<Chip>withId(ADAPTERS, node).or(() -> withId(SWITCHES, node));
    }

    /** Returns the oldest of these chips that runs at this speed. */
    static <C extends Chip> C usualAt(List<C> chips, LinkSpeed speed) {
        for (C chip : chips) {
            if (chip.topSpeed().compareTo(speed) >= 0) {
                return chip;
            }
        }
        return chips.getLast();
    }

    /** Finds a chip whatever the case, spaces and hyphens. {@code CX5} is ConnectX-5. */
    static <C extends Chip> C named(List<C> chips, String name) {
        return chips.stream()
                .filter(chip -> plain(chip.name()).equals(plain(name)))
                .findFirst()
                .orElseThrow(() -> new InputException("'" + name + "' is not one of "
                        + chips.stream().map(Chip::name).collect(Collectors.joining(", "))));
    }

    private static <C extends Chip> Optional<C> withId(List<? extends C> chips, Node node) {
        if (node.deviceId() != 0) {
            for (C chip : chips) {
                if (chip.deviceIds().contains(node.deviceId())) {
                    return Optional.of(chip);
                }
            }
        }
        return Optional.empty();
    }

    private static LinkSpeed fastestLink(Node node) {
        LinkSpeed fastest = SDR;
        for (Port port : node.linkedPorts()) {
            LinkSpeed speed = port.link().rate().speed();
            fastest = speed.compareTo(fastest) > 0 ? speed : fastest;
        }
        return fastest;
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[ _-]", "").replaceFirst("^cx", "connectx");
    }
}
