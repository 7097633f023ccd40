package org.ibtwin.app.fuzz;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.bridge.internal.ibsim.ShimMessages;
import org.ibtwin.fabric.InputException;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.DirectedRoute;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.packet.ErfRecord;
import org.ibtwin.wire.internal.packet.MadPackets;
import org.ibtwin.wire.internal.packet.Packet;
import org.ibtwin.wire.internal.packet.PcapReader;
import org.ibtwin.wire.internal.packet.PcapWriter;

/** What tools send to the twin, what devices answer to our manager, and captured packets. */
final class PacketTargets {
    private static final int[] SUBNET_ATTRIBUTES = {
        0x02, 0x10, 0x11, 0x12, 0x14, 0x15, 0x16, 0x17, 0x18, 0x19, 0x1B, 0x20
    };
    private static final int[] RECORD_ATTRIBUTES = {0x01, 0x11, 0x12, 0x14, 0x15, 0x18, 0x20, 0x33, 0x35, 0x38};
    private static final int[] COUNTER_ATTRIBUTES = {0x01, 0x12, 0x1D};

    private PacketTargets() {}

    static List<Target> all(Seeds seeds) throws IOException {
        List<Datagram> requests = requests();
        List<byte[]> messages = requests.stream().map(ShimMessages::encode).toList();
        byte[] connect = ByteBuffer.allocate(80)
                .order(ByteOrder.nativeOrder())
                .putInt(0xDEADBEEF)
                .array();
        return List.of(
                new Target("requests", input -> send(input, messages.getFirst().length), messages),
                new Target("answers", input -> new ManagedSubnet(input).run(), List.of(new byte[] {
                    0, 9, 70, 1, 0, 40, 92, 3
                })),
                new Target("control", ShimMessages::connectingHost, List.of(connect)),
                new Target(
                        "packet",
                        input -> decode(Struct.over(input)),
                        Stream.of(requests.getFirst(), requests.getLast())
                                .map(request -> MadPackets.of(request)
                                        .getFirst()
                                        .encode()
                                        .toBytes())
                                .toList()),
                new Target("pcap", PacketTargets::readCapture, captures(seeds, requests.getFirst())));
    }

    private static List<Datagram> requests() {
        List<Datagram> requests = new ArrayList<>();
        int managerLid = ManagedSubnet.managerLid();
        for (int method : new int[] {MadMethod.GET, MadMethod.SET}) {
            for (int attribute : SUBNET_ATTRIBUTES) {
                requests.add(
                        Datagram.along(DirectedRoute.of(1, 3), Mad.request(MadClass.DIRECTED, method, attribute, 0)));
                requests.add(request(managerLid, MadClass.LID_ROUTED, method, attribute));
            }
            for (int attribute : COUNTER_ATTRIBUTES) {
                requests.add(request(managerLid, MadClass.PERFORMANCE, method, attribute));
            }
        }
        for (int attribute : RECORD_ATTRIBUTES) {
            requests.add(request(managerLid, MadClass.ADMINISTRATION, MadMethod.GET_TABLE, attribute));
            requests.add(request(managerLid, MadClass.ADMINISTRATION, MadMethod.SET, attribute));
        }
        return requests;
    }

    private static List<byte[]> captures(Seeds seeds, Datagram datagram) throws IOException {
        ByteArrayOutputStream capture = new ByteArrayOutputStream();
        new PcapWriter(capture)
                .write(new ErfRecord(
                        0, 0, false, MadPackets.of(datagram).getFirst().encode()));
        return Stream.concat(Stream.of(capture.toByteArray()), seeds.files("pcap/*").stream())
                .toList();
    }

    private static Datagram request(int lid, int managementClass, int method, int attribute) {
        return Datagram.to(lid, Mad.request(managementClass, method, attribute, 0));
    }

    private static void send(byte[] input, int messageBytes) {
        ManagedSubnet subnet = new ManagedSubnet(new byte[0]);
        subnet.run();
        for (int start = 0; start < input.length; start += messageBytes) {
            ShimMessages.data(Arrays.copyOfRange(input, start, start + messageBytes))
                    .ifPresent(subnet::send);
        }
        subnet.run();
    }

    private static void readCapture(byte[] input) {
        try {
            PcapReader.read(new ByteArrayInputStream(input)).stream()
                    .map(ErfRecord::packet)
                    .forEach(PacketTargets::decode);
        } catch (IOException refusal) {
            throw new InputException("no capture", refusal);
        }
    }

    private static void decode(Struct bytes) {
        Packet packet;
        try {
            packet = Packet.decode(bytes);
        } catch (IllegalArgumentException refusal) {
            // The wire module lies below InputException, and refuses in the JDK's terms.
            throw new InputException("no packet", refusal);
        }
        packet.hasValidCrcs();
        MadPackets.read(packet);
    }
}
