package org.ibtwin.twin.internal.scenario;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.ibtwin.fabric.Port;
import org.ibtwin.twin.internal.Capture;

/** A run of a {@link Scenario} with a {@link Capture} at one port. */
public record CapturedRun(Outcome outcome, Port port, long packets) {
    /** Captures at the given port, or else at the first rank's. */
    public static CapturedRun of(
            Scenario scenario, Optional<Port> port, OutputStream out, DoubleConsumer progress, List<Watcher> others) {
        List<Capture> started = new ArrayList<>();
        Watcher starter = new Watcher() {
            @Override
            public void onStart(Testbed testbed, Port firstRank) {
                started.add(Capture.start(testbed, port.orElse(firstRank), out));
            }
        };
        Outcome outcome = scenario.run(
                progress, Stream.concat(Stream.of(starter), others.stream()).toList());
        try (Capture capture = started.getFirst()) {
            return new CapturedRun(outcome, capture.port(), capture.packets());
        }
    }
}
