package org.ibtwin.bridge.internal.umad;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.InputException;

/** An InfiniBand port of this machine. */
public record LocalPort(String device, int number, long guid) {
    private static final String SHIM_DEVICE = "ibsim0";
    private static final int NAME_BYTES = 20;
    private static final int MOST_DEVICES = 256;
    private static final int MOST_PORTS = 256;
    private static final ValueLayout.OfLong GUID = JAVA_LONG.withOrder(ByteOrder.BIG_ENDIAN);

    // The layout of umad_port_t, which starts with the device's name.
    private static final int NUMBER_OFFSET = 20;
    private static final int GUID_OFFSET = 64;
    private static final int LINK_LAYER_OFFSET = 88;
    private static final int PORT_BYTES = 112;

    static LocalPort find(Libibumad library, PortChoice choice) {
        try (Arena arena = Arena.ofConfined()) {
            List<String> devices = devices(library, arena);
            if (devices.isEmpty()) {
                throw new InputException("this machine has no InfiniBand device; load its driver and ib_umad,"
                        + " or put ibsim-run before the command to use ibsim");
            }
            if (choice.guid() != 0) {
                return withGuid(library, devices, choice.guid(), arena);
            }
            if (!choice.device().isEmpty() && !devices.contains(choice.device())) {
                throw new InputException(
                        "there is no device '" + choice.device() + "'; choose among " + String.join(", ", devices));
            }
            return describe(library, choice.device(), choice.number(), arena);
        }
    }

    /** Tells whether ibsim's shim stands in for the kernel. */
    public boolean isSimulated() {
        return device.equals(SHIM_DEVICE);
    }

    @Override
    public String toString() {
        return device + " port " + number;
    }

    private static List<String> devices(Libibumad library, Arena arena) {
        MemorySegment names = arena.allocate(MOST_DEVICES * NAME_BYTES);
        int count = library.call("umad_get_cas_names", names.address(), MOST_DEVICES);
        return IntStream.range(0, count)
                .mapToObj(index -> names.getString((long) index * NAME_BYTES))
                // Where there is no device, the library makes one up.
                .filter(name -> guids(library, name, arena).length > 0)
                .toList();
    }

    /** Returns the GUIDs by port number. */
    private static long[] guids(Libibumad library, String device, Arena arena) {
        MemorySegment guids = arena.allocate(GUID, MOST_PORTS);
        long name = arena.allocateFrom(device).address();
        int count = library.call("umad_get_ca_portguids", name, guids.address(), MOST_PORTS);
        return guids.asSlice(0, Math.max(count, 0) * GUID.byteSize()).toArray(GUID);
    }

    private static LocalPort withGuid(Libibumad library, List<String> devices, long guid, Arena arena) {
        for (String device : devices) {
            long[] guids = guids(library, device, arena);
            for (int number = 0; number < guids.length; number++) {
                if (guids[number] == guid) {
                    return describe(library, device, number, arena);
                }
            }
        }
        throw new InputException(
                "no port of this machine has the GUID " + Guids.format(guid) + "; 'ibstat -p' lists those it has");
    }

    private static LocalPort describe(Libibumad library, String device, int number, Arena arena) {
        MemorySegment facts = arena.allocate(PORT_BYTES, Long.BYTES);
        long name = device.isEmpty() ? 0 : arena.allocateFrom(device).address();
        if (library.call("umad_get_port", name, number, facts.address()) < 0) {
            throw new InputException((device.isEmpty() ? "this machine" : device) + " has no InfiniBand port"
                    + (number == 0 ? "" : " " + number) + "; 'ibstat' lists the ports");
        }
        LocalPort port =
                new LocalPort(facts.getString(0), facts.get(JAVA_INT, NUMBER_OFFSET), facts.get(GUID, GUID_OFFSET));
        String linkLayer = facts.getString(LINK_LAYER_OFFSET);
        library.call("umad_release_port", facts.address());
        if (linkLayer.equals("Ethernet")) {
            throw new InputException(port + " runs Ethernet, which has no subnet manager; choose another port");
        }
        return port;
    }
}
