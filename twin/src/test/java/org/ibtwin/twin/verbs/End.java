package org.ibtwin.twin.verbs;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibtwin.sim.CompletionStatus;
import org.ibtwin.wire.Service;

/** A queue pair with a domain, two completion queues, and a region of noise that has all rights. */
record End(
        Device device,
        ProtectionDomain domain,
        CompletionQueue sent,
        CompletionQueue received,
        QueuePair pair,
        MemoryRegion memory) {
    static final int BYTES = 1 << 16;

    static End on(Cluster cluster, int host, Service service) {
        return on(cluster, host, service, Lab.USUAL);
    }

    static End on(Cluster cluster, int host, Service service, QueuePairAttributes attributes) {
        return in(cluster.device(Lab.host(host)).allocateDomain(), service, attributes);
    }

    static End in(ProtectionDomain domain, Service service, QueuePairAttributes attributes) {
        CompletionQueue sent = domain.device.createCompletionQueue(256);
        CompletionQueue received = domain.device.createCompletionQueue(256);
        MemoryRegion memory = domain.register(BYTES, Access.values());
        memory.buffer().put(Lab.noise(BYTES, memory.key()));
        QueuePair pair = domain.createQueuePair(service, sent, received, attributes);
        return new End(domain.device, domain, sent, received, pair, memory);
    }

    End connectedTo(End peer) {
        pair.connect(peer.pair);
        return this;
    }

    End activated() {
        pair.activate();
        return this;
    }

    /** Loads an alternate path between the ports of this number. */
    void loadPathTo(End peer, int port) {
        pair.loadAlternatePath(device.port(port).addressOf(peer.device.port(port)));
    }

    /** Posts a request, and waits for its end. */
    CompletionStatus run(SendRequest request) {
        pair.post(request);
        return sent.await().status();
    }

    SendRequest datagramTo(End peer, int bytes) {
        return SendRequest.send(memory.segment(0, bytes))
                .to(pair.port().addressOf(peer.pair.port()), peer.pair.number(), peer.pair.qkey());
    }

    byte[] bytes(int offset, int length) {
        return Lab.bytes(memory, offset, length);
    }

    byte[] all() {
        return bytes(0, BYTES);
    }

    /** Takes all events that have come. */
    List<AsyncEvent.Kind> events() {
        return Stream.generate(device::pollEvent)
                .takeWhile(Optional::isPresent)
                .map(event -> event.orElseThrow().kind())
                .toList();
    }
}
