package org.ibtwin.twin.internal.job;

import java.nio.file.Path;
import java.util.List;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.formats.internal.workload.WorkloadFile;
import org.ibtwin.formats.internal.workload.WorkloadReader;
import org.ibtwin.twin.Measure;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.internal.goal.Trace;

/** The traffic of a trace or a connection matrix. */
final class FileChooser {
    private FileChooser() {}

    static Choice read(String path, Ranks ranks) {
        WorkloadFile file = WorkloadReader.read(Path.of(path));
        if (file.workload() instanceof Trace trace) {
            return replay(path, trace, ranks).noting(file.notices());
        }
        if (file.workload().ranks() > ranks.count()) {
            throw new InputException(path + ": its header says 'Nodes "
                    + file.workload().ranks() + "', but there are only " + ranks.count() + " host ports to run on");
        }
        return Choice.of(file.workload(), "the flows of " + path).noting(file.notices());
    }

    private static Choice replay(String path, Trace trace, Ranks ranks) {
        int ports = ranks.count();
        if (trace.ranks() > ports) {
            throw InputException.at(
                    path,
                    trace.headerLine(),
                    "the trace has " + trace.ranks() + " ranks, but there are only " + ports + " host ports, so rank "
                            + ports + " has none to run on; give more hosts, or a larger fabric");
        }
        Ranks used = ranks.first(trace.ranks());
        if (trace.namesNics() && used.shareHosts()) {
            throw new InputException(path + ": its ranks name several nics, so each is a whole machine, but here "
                    + used.count() + " would share " + Listing.count(used.hostCount(), "host")
                    + "; give one port of each host, as in 'gpu[01-64] mlx5_0'");
        }
        return Choice.of(trace, "the trace " + path)
                .noting(keptOffTheFabric(used))
                .readBy(new TraceGauge(path));
    }

    private static List<Notice> keptOffTheFabric(Ranks used) {
        return used.needNoFabric()
                ? List.of(new Notice(
                        "trace-on-one-host",
                        "each port takes a rank, so all are on one host, and the fabric carries nothing;"
                                + " to spread them, give one port of each host, as in 'gpu[01-64] mlx5_0'"))
                : List.of();
    }

    private record TraceGauge(String path) implements Choice.Gauge {
        @Override
        public List<Measure> read(long completionPs, List<RankProgram> programs) {
            Trace.stall(programs).ifPresent(stall -> {
                throw InputException.at(path, stall.line(), "as wildcards match on this fabric, " + stall.text());
            });
            return List.of();
        }

        @Override
        public long computedUntilPs(List<RankProgram> programs) {
            return Trace.computedUntilPs(programs);
        }
    }
}
