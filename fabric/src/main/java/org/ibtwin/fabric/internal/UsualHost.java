package org.ibtwin.fabric.internal;

import java.util.stream.Stream;
import org.ibtwin.fabric.HostFigure;
import org.ibtwin.fabric.HostProfile;
import org.ibtwin.fabric.LinkRate;

/** The host that is assumed where nobody has described one. All its figures are estimates. */
public final class UsualHost {
    /** Not costs in themselves: they say what staging and coalescing take, once a user asks for those. */
    public static final HostProfile PLAIN = HostProfile.empty()
            .with(HostFigure.STAGING_LATENCY, 2_000_000)
            .with(HostFigure.COALESCE_TIME, 16_000_000)
            .with(HostFigure.INTERRUPT_TIME, 2_000_000)
            .with(HostFigure.MPI_INLINE_SIZE, 128)
            .with(HostFigure.MPI_BUFFER_SIZE, 8 << 10)
            .with(HostFigure.MPI_EAGER_SIZE, 128 << 10);

    /** What one thread reaches on one queue pair. Published runs of perftest have 2.6 to 9. */
    public static final double THREAD_MILLIONS_PER_SECOND = 5;

    private static final HostProfile ANY_ADAPTER = PLAIN.with(HostFigure.HOST_LATENCY, 300_000)
            .with(HostFigure.COMPLETION_LATENCY, 50_000)
            .with(HostFigure.INLINE_SIZE, 236)
            .with(HostFigure.INLINE_COST, 900_000)
            .with(HostFigure.DESCRIPTOR_LATENCY, 200_000)
            .with(HostFigure.DMA_LATENCY, 400_000)
            .with(HostFigure.FIRST_PACKET_COST, 50_000)
            .with(HostFigure.PREFETCH_SIZE, 32 << 10)
            .with(HostFigure.PREFETCH_COST, 25_000)
            .with(HostFigure.MPI_LATENCY, 60_000)
            .with(HostFigure.MPI_MESSAGE_RATE, 5.5)
            .with(HostFigure.MPI_BUFFER_TIME, 30_000)
            .with(HostFigure.MPI_COPY_IN_COST, 55_000)
            .with(HostFigure.MPI_COPY_OUT_COST, 25_000)
            .with(HostFigure.MPI_RENDEZVOUS_TIME, 200_000);

    private UsualHost() {}

    /** Returns a host with this adapter. Where that could not fill the link, it gets the first slot that can. */
    public static HostProfile with(Chip.Adapter adapter, LinkRate rate) {
        double dmaGbps = Stream.concat(
                        Stream.of(dmaGbps(adapter)),
                        Chip.ADAPTERS.stream().map(UsualHost::dmaGbps).sorted())
                .filter(gbps -> gbps >= rate.dataGbps())
                .findFirst()
                .orElse(rate.dataGbps());
        return ANY_ADAPTER.withAll(adapter.profile()).with(HostFigure.DMA_RATE, dmaGbps);
    }

    private static double dmaGbps(Chip.Adapter adapter) {
        return adapter.slot().payloadGbps();
    }
}
