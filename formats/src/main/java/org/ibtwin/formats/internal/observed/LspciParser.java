package org.ibtwin.formats.internal.observed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.formats.internal.LineCursor;

/** Reads the PCIe links of InfiniBand adapters in {@code lspci -vv}. */
final class LspciParser implements ToolParser {
    private static final Pattern DEVICE =
            Pattern.compile("((?:\\p{XDigit}{4,5}:)?\\p{XDigit}{2}:\\p{XDigit}{2}\\.[0-7])\\s++([A-Z\\d][^:]*+): (.*)");
    private static final Pattern ADAPTER = Pattern.compile("(?i)infiniband|mellanox|connectx|\\b15b3:");
    private static final Pattern LINK =
            Pattern.compile("Speed\\s*(\\S+?)(?:GT/s)?(?: \\([^)]*+\\))?,\\s*Width\\s*x(\\d{1,2})\\b");
    private static final Pattern SERIAL =
            Pattern.compile("Device Serial Number ((?:\\p{XDigit}{2}-){7}\\p{XDigit}{2})");
    private static final List<String> GIGATRANSFERS = List.of("2.5", "5", "8", "16", "32", "64");

    private final Session session;
    private final Map<String, Pcie> links = new HashMap<>();
    private boolean isInOutput;
    private String host = "";
    private String device = "";
    private long guid;
    private boolean isEthernet;

    LspciParser(Session session) {
        this.session = session;
    }

    static Optional<Pcie> pcie(String gigatransfers, int lanes) {
        int generation = GIGATRANSFERS.indexOf(gigatransfers.replaceFirst("\\.0$", "")) + 1;
        boolean isWidth = Integer.bitCount(lanes) == 1 && lanes <= 32;
        return generation > 0 && isWidth ? Optional.of(new Pcie(generation, lanes)) : Optional.empty();
    }

    @Override
    public boolean read(String line) {
        Matcher heading = DEVICE.matcher(line);
        if (heading.matches()) {
            boolean isAdapter = ADAPTER.matcher(line).find() && heading.group(2).matches(".*(?:controller|^020).*");
            begin(isAdapter ? heading.group(1) : "");
            isEthernet = heading.group(2).matches("Ethernet.*|0200");
            return true;
        }
        if (line.startsWith("LnkCap:") || line.startsWith("LnkSta:")) {
            if (!isInOutput) {
                begin(session.argument("-\\w*s"));
            }
            takeLink(line);
            return true;
        }
        if (!device.isEmpty() && line.startsWith("Capabilities:")) {
            takeCapability(line);
            return true;
        }
        return false;
    }

    @Override
    public void end() {
        if (!device.isEmpty() && !links.isEmpty()) {
            NodeRef named = guid != 0
                    ? NodeRef.UNKNOWN.withGuid(guid).withHost(host).withDevice(device)
                    : session.adapter(host, device);
            NodeRef adapter = isEthernet ? named.onEthernet() : named;
            NodeReading.Builder reading = session.readings("lspci", adapter).node(adapter);
            Optional.ofNullable(links.get("LnkSta")).ifPresent(reading::pcie);
            Optional.ofNullable(links.get("LnkCap")).ifPresent(reading::capablePcie);
        }
        isInOutput = false;
        device = "";
        guid = 0;
        isEthernet = false;
        links.clear();
    }

    @Override
    public boolean isLog() {
        return true;
    }

    private void begin(String address) {
        end();
        isInOutput = true;
        host = session.host;
        device = address;
    }

    /** After a grep, the links of other devices follow with no heading. */
    private void takeLink(String line) {
        if (!device.isEmpty()) {
            Matcher link = LINK.matcher(line);
            LineCursor.require(link.find());
            pcie(link.group(1), Integer.parseInt(link.group(2)))
                    .ifPresent(pcie -> links.putIfAbsent(line.substring(0, line.indexOf(':')), pcie));
        }
    }

    private void takeCapability(String line) {
        Matcher serial = SERIAL.matcher(line);
        if (serial.find()) {
            guid = Values.hex(serial.group(1));
        } else if (line.contains("<access denied>")) {
            session.note("no-pcie-link", "lspci shows an adapter's link only to root, so run it with sudo");
        }
    }
}
