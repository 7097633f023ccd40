package org.ibtwin.fabric.internal.observed;

import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Node;

/**
 * How a file names a node, which {@link Places} finds in a fabric. A part that the file lacks is 0 or "".
 *
 * @param portGuid that of any one of its ports
 * @param lid that of any one of its ports
 * @param description untrusted text
 * @param device what its host calls it, such as {@code mlx5_0} or a PCI address
 */
public record NodeRef(long guid, long portGuid, int lid, String description, String host, String device) {
    public static final NodeRef UNKNOWN = new NodeRef(0, 0, 0, "", "", "");

    private static final String ETHERNET = "(Ethernet)";

    public static NodeRef of(Node node) {
        NodeRef described = UNKNOWN.withDescription(node.description());
        return node.guidOrigin() == GuidOrigin.PORT
                ? described.withPortGuid(node.guid())
                : described.withGuid(node.guid());
    }

    public NodeRef withGuid(long guid) {
        return new NodeRef(guid, portGuid, lid, description, host, device);
    }

    public NodeRef withPortGuid(long portGuid) {
        return new NodeRef(guid, portGuid, lid, description, host, device);
    }

    /** Tells whether it says nothing, or nothing but a LID. */
    public boolean hasNothingButLid() {
        return equals(UNKNOWN.withLid(lid));
    }

    public NodeRef withLid(int lid) {
        return new NodeRef(guid, portGuid, lid, description, host, device);
    }

    public NodeRef withDescription(String description) {
        return new NodeRef(guid, portGuid, lid, description, host, device);
    }

    public NodeRef withHost(String host) {
        return new NodeRef(guid, portGuid, lid, description, host, device);
    }

    public NodeRef withDevice(String device) {
        return new NodeRef(guid, portGuid, lid, description, host, device);
    }

    /** Marks a device that is in Ethernet mode, so that it is not taken for its host's InfiniBand adapter. */
    public NodeRef onEthernet() {
        return withDevice((device + " " + ETHERNET).strip());
    }

    public boolean isEthernet() {
        return device.endsWith(ETHERNET);
    }

    public PortRef port(int number) {
        return new PortRef(this, number);
    }

    /** Returns the part that people know best. */
    @Override
    public String toString() {
        if (!description.isBlank()) {
            return description.strip();
        }
        String onHost = (host + " " + device).strip();
        if (!host.isEmpty()) {
            return onHost;
        }
        if (guid != 0 || portGuid != 0) {
            return (device + " " + Guids.format(guid != 0 ? guid : portGuid)).strip();
        }
        if (lid != 0) {
            return (device + " LID " + lid).strip();
        }
        return device.isEmpty() ? "an unnamed node" : device;
    }
}
