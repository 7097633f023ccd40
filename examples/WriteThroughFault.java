// A spine dies under an RDMA WRITE. After ./ibtwin has been run once:
//
//     java -cp target/runtime/ibtwin.jar examples/WriteThroughFault.java examples/two-level.txt

import org.ibtwin.formats.FabricReader;
import org.ibtwin.twin.RoutedFabricOptions;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.verbs.*;
import org.ibtwin.wire.Service;

void main(String[] args) {
    RoutedFabric fabric = RoutedFabric.of(FabricReader.read(Path.of(args[0])), RoutedFabricOptions.defaults());
    try (Cluster cluster = Cluster.start(fabric)) {
        Device client = cluster.device("node01");
        Device server = cluster.device("node09");
        ProtectionDomain here = client.allocateDomain();
        ProtectionDomain there = server.allocateDomain();
        MemoryRegion source = here.register(1 << 20);
        MemoryRegion target = there.register(1 << 20, Access.LOCAL_WRITE, Access.REMOTE_WRITE);
        source.buffer().asIntBuffer().put(IntStream.range(0, 1 << 18).toArray());

        CompletionQueue completions = client.createCompletionQueue(16);
        QueuePair pair = here.createQueuePair(Service.RC, completions);
        pair.connect(there.createQueuePair(Service.RC, server.createCompletionQueue(16)));

        cluster.inject("switch-down spine1 at 10us");
        pair.post(SendRequest.write(target.remote(0), source.whole()));
        Completion done = completions.await();
        IO.println("%s after %.1f ms, with %d packets sent again"
                .formatted(done.status(), done.timePs() / 1e9, pair.retransmittedPackets()));
        IO.println("intact: " + target.buffer().equals(source.buffer()));

        pair.post(SendRequest.write(target.remote(1), source.whole()));
        IO.println("one byte too far: " + completions.await().status());
    }
}
