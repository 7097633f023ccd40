package org.ibtwin.formats;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Lids;
import org.jspecify.annotations.Nullable;

/** Forwarding tables as files give them: by switch GUID and by the files' own LIDs, not yet tied to a fabric. */
final class DumpedTables {
    final Map<Long, Table> bySwitchGuid = new LinkedHashMap<>();

    /** By LID: whom the first entry that names anyone names. */
    final @Nullable Destination[] destinations = new Destination[Lids.MAX_UNICAST + 1];

    record Destination(long portGuid, String description) {}

    static final class Table {
        final long switchGuid;
        final String description;

        /** {@code file:line} of the heading. */
        final String place;

        private byte[] ports = new byte[0];

        Table(long switchGuid, String description, String place) {
            this.switchGuid = switchGuid;
            this.description = description;
            this.place = place;
        }

        /** Returns a LID above all that have an entry. */
        int lidLimit() {
            return ports.length;
        }

        int port(int lid) {
            return lid < ports.length ? Byte.toUnsignedInt(ports[lid]) : ForwardingTables.NO_ROUTE;
        }

        void set(int lid, int port) {
            if (lid >= ports.length) {
                int before = ports.length;
                ports = Arrays.copyOf(ports, Math.min(lid + lid / 2, Lids.MAX_UNICAST) + 1);
                Arrays.fill(ports, before, ports.length, (byte) ForwardingTables.NO_ROUTE);
            }
            ports[lid] = (byte) port;
        }
    }
}
