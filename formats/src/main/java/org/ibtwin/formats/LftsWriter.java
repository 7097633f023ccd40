package org.ibtwin.formats;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.jspecify.annotations.Nullable;

/**
 * Writes forwarding tables as OpenSM's {@code opensm-lfts.dump}, which {@code opensm -R file -U FILE} loads. The port
 * GUID on each line is more than a comment: OpenSM moves the entry to the LID that this port has by then.
 */
public final class LftsWriter {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int PORT_COLUMN = "0x0001 ".length();

    private final ForwardingTables tables;
    private final OutputStream out;

    /** A line for each LID. Switches differ only in the port, so each table is this text with its ports put in. */
    private final byte[] lines;

    private final int[] lineStarts;

    private LftsWriter(ForwardingTables tables, OutputStream out) {
        this.tables = tables;
        this.out = out;
        this.lineStarts = new int[tables.topLid() + 2];
        LidOwners owners = new LidOwners(tables.fabric());
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (int lid = 1; lid <= tables.topLid(); lid++) {
            String line = "0x" + HexFormat.of().toHexDigits((short) lid) + " 000 # " + destination(owners.of(lid));
            text.writeBytes((line + "\n").getBytes(StandardCharsets.UTF_8));
            lineStarts[lid + 1] = text.size();
        }
        this.lines = text.toByteArray();
    }

    /** Writes and flushes. Entries for ports that a switch lacks are left out, since OpenSM would reject the file. */
    public static void write(ForwardingTables tables, OutputStream out) throws IOException {
        OutputStream buffered = new BufferedOutputStream(out, BUFFER_BYTES);
        LftsWriter writer = new LftsWriter(tables, buffered);
        for (Node node : tables.fabric().switches()) {
            writer.writeTable(node);
        }
        buffered.flush();
    }

    private void writeTable(Node node) throws IOException {
        int topLid = tables.topLid();
        print("Unicast lids [0-" + topLid + "] of switch Lid " + node.port(0).lid() + " guid "
                + Guids.format(node.guid()) + " ('" + Descriptions.of(node) + "'):\n");
        byte[] table = tables.table(node.switchIndex());
        int portCount = node.portCount();
        int firstUnwritten = 1;
        for (int lid = 1; lid <= topLid; lid++) {
            int port = Byte.toUnsignedInt(table[lid]);
            if (port <= portCount) {
                putPort(lid, port);
            } else {
                writeLines(firstUnwritten, lid);
                firstUnwritten = lid + 1;
            }
        }
        writeLines(firstUnwritten, topLid + 1);
        print(topLid + " lids dumped\n");
    }

    private void putPort(int lid, int port) {
        int at = lineStarts[lid] + PORT_COLUMN;
        lines[at] = (byte) ('0' + port / 100);
        lines[at + 1] = (byte) ('0' + port / 10 % 10);
        lines[at + 2] = (byte) ('0' + port % 10);
    }

    private void writeLines(int fromLid, int toLid) throws IOException {
        out.write(lines, lineStarts[fromLid], lineStarts[toLid] - lineStarts[fromLid]);
    }

    private void print(String text) throws IOException {
        out.write(text.getBytes(StandardCharsets.UTF_8));
    }

    private static String destination(@Nullable Port port) {
        if (port == null || port.guid() == 0) {
            return "unknown node and type";
        }
        String kind = switch (port.node().kind()) {
            case SWITCH -> "Switch";
            case ADAPTER, AGGREGATION_NODE -> "Channel Adapter";
            case ROUTER -> "Router";
        };
        return kind + " portguid " + Guids.format(port.guid()) + ": '" + Descriptions.of(port.node()) + "'";
    }
}
