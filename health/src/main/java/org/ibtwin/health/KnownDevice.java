package org.ibtwin.health;

import static org.ibtwin.fabric.LinkSpeed.DDR;
import static org.ibtwin.fabric.LinkSpeed.EDR;
import static org.ibtwin.fabric.LinkSpeed.FDR;
import static org.ibtwin.fabric.LinkSpeed.HDR;
import static org.ibtwin.fabric.LinkSpeed.NDR;
import static org.ibtwin.fabric.LinkSpeed.QDR;
import static org.ibtwin.fabric.LinkSpeed.XDR;

import java.util.Map;
import java.util.Optional;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.Node;

/**
 * A family of Mellanox chips, and the fastest that any product with it runs. Many are also sold in slower grades.
 *
 * <p>The ids are those of the PCI ID Repository (pci.ids, vendor 15b3). It lacks or does not name InfiniScale IV,
 * SwitchX and Switch-IB, whose ids are from dumps of real switches. Speeds are those of the products.
 */
record KnownDevice(String name, LinkSpeed topSpeed) {
    private static final Map<Integer, KnownDevice> BY_DEVICE_ID = Map.ofEntries(
            device(0x634A, "ConnectX", DDR),
            device(0x6732, "ConnectX", DDR),
            device(0x673C, "ConnectX", QDR),
            device(0x1003, "ConnectX-3", FDR),
            device(0x1007, "ConnectX-3 Pro", FDR),
            device(0x1011, "Connect-IB", FDR),
            device(0x1013, "ConnectX-4", EDR),
            device(0x1017, "ConnectX-5", EDR),
            device(0x1019, "ConnectX-5 Ex", EDR),
            device(0x101B, "ConnectX-6", HDR),
            device(0x1021, "ConnectX-7", NDR),
            device(0x1023, "ConnectX-8", XDR),
            device(0xA2D6, "BlueField-2", HDR),
            device(0xA2DC, "BlueField-3", NDR),
            device(0xBD36, "InfiniScale IV", QDR),
            device(0xC738, "SwitchX", FDR),
            device(0xCB20, "Switch-IB", EDR),
            device(0xCF08, "Switch-IB 2", EDR),
            device(0xD2F0, "Quantum", HDR),
            device(0xD2F2, "Quantum-2", NDR),
            device(0xD2F4, "Quantum-3", XDR));

    /** Goes by the device id alone, since resellers put their own vendor id on the same chips. */
    static Optional<KnownDevice> of(Node node) {
        return Optional.ofNullable(BY_DEVICE_ID.get(node.deviceId()));
    }

    private static Map.Entry<Integer, KnownDevice> device(int id, String name, LinkSpeed topSpeed) {
        return Map.entry(id, new KnownDevice(name, topSpeed));
    }
}
