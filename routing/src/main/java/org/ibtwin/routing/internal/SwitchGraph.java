package org.ibtwin.routing.internal;

import java.util.Arrays;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;

/**
 * The switches of a fabric and the channels between them, as flat arrays. A channel is one direction of a cable. Those
 * that leave switch {@code s} are {@code firstChannel(s)} up to {@code firstChannel(s + 1)}, in port order.
 */
public final class SwitchGraph {
    public static final int NONE = -1;

    private final Fabric fabric;
    private final List<Port> exits;
    private final int[] firstChannel;
    private final int[] from;
    private final int[] to;
    private final int[] reverse;
    private final int[] portNumber;
    private final int[] hostCount;
    private final int[][] channelAtPort;

    public SwitchGraph(Fabric fabric) {
        this.fabric = fabric;
        List<Node> switches = fabric.switches();
        exits = fabric.ports().stream()
                .filter(port -> port.isLinked() && port.link().joinsSwitches())
                .toList();
        from = new int[exits.size()];
        to = new int[exits.size()];
        reverse = new int[exits.size()];
        portNumber = new int[exits.size()];
        firstChannel = new int[switches.size() + 1];
        hostCount = new int[switches.size()];
        channelAtPort = new int[switches.size()][];

        int channel = 0;
        for (Node node : switches) {
            int s = node.switchIndex();
            channelAtPort[s] = new int[node.portCount() + 1];
            Arrays.fill(channelAtPort[s], NONE);
            for (Port port : node.linkedPorts()) {
                Node far = port.peer().node();
                if (far.isSwitch()) {
                    from[channel] = s;
                    to[channel] = far.switchIndex();
                    portNumber[channel] = port.number();
                    channelAtPort[s][port.number()] = channel++;
                } else if (far.kind() == NodeKind.ADAPTER) {
                    hostCount[s]++;
                }
            }
            firstChannel[s + 1] = channel;
        }
        Arrays.setAll(reverse, c -> channelAt(to[c], exits.get(c).peer().number()));
    }

    public Fabric fabric() {
        return fabric;
    }

    public int switchCount() {
        return hostCount.length;
    }

    public int channelCount() {
        return to.length;
    }

    public int firstChannel(int switchIndex) {
        return firstChannel[switchIndex];
    }

    /** Returns the channel that leaves by this port number, or {@link #NONE} if no switch is cabled there. */
    public int channelAt(int switchIndex, int port) {
        int[] channels = channelAtPort[switchIndex];
        return port < channels.length ? channels[port] : NONE;
    }

    public int from(int channel) {
        return from[channel];
    }

    public int to(int channel) {
        return to[channel];
    }

    /** Returns the other direction of the same cable. */
    public int reverse(int channel) {
        return reverse[channel];
    }

    public int portNumber(int channel) {
        return portNumber[channel];
    }

    /** Returns the port that the channel leaves by. */
    public Port exit(int channel) {
        return exits.get(channel);
    }

    /** Returns how many host ports are cabled to the switch. */
    public int hostCount(int switchIndex) {
        return hostCount[switchIndex];
    }

    /** Returns the switches that have hosts, in the order of a job's ranks. */
    public int[] leavesByHostName() {
        return fabric.hostPorts().stream()
                .map(port -> port.peer().node())
                .filter(Node::isSwitch)
                .mapToInt(Node::switchIndex)
                .distinct()
                .toArray();
    }
}
