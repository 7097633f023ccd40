package org.ibtwin.app;

import static org.ibtwin.fabric.internal.Listing.count;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.OutputFiles;
import org.ibtwin.app.internal.Progress;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Port;
import org.ibtwin.twin.internal.Equipment;
import org.ibtwin.twin.internal.scenario.CapturedRun;
import org.ibtwin.twin.internal.scenario.Outcome;
import org.ibtwin.twin.internal.scenario.Scenario;
import org.ibtwin.twin.internal.scenario.Watcher;
import org.jspecify.annotations.Nullable;

/** The options that write the packets of one link to a file. */
final class CaptureArguments extends OptionGroup {
    private static final int HELP_ORDER = 1990;

    @Nullable
    Path file;

    @Nullable
    String portName;

    CaptureArguments() {
        option("--capture", "FILE.pcap")
                .order(HELP_ORDER)
                .help("Write the packets and MADs that cross one link, for Wireshark.")
                .into(Path.class, given -> file = given);
        option("--capture-at", "PORT")
                .order(HELP_ORDER + 1)
                .help("Either end of that link, as in leaf1:9. The default is the first rank's port.")
                .into(String.class, text -> portName = text);
    }

    boolean areGiven() {
        return file != null || portName != null;
    }

    /** Runs a scenario, with a capture if one is asked for. */
    Outcome run(Scenario scenario, List<Watcher> watchers, Console console) {
        if (file == null) {
            if (portName != null) {
                throw new InputException("--capture-at needs a file to write; add --capture FILE.pcap");
            }
            try (Progress progress = console.progress("simulating")) {
                return scenario.run(progress, watchers);
            }
        }
        if (scenario.settings().linkLayer().isPresent()) {
            throw new InputException("a capture holds InfiniBand's packets; leave out --capture, or the interconnect");
        }
        Optional<Port> port = Optional.ofNullable(portName).map(name -> cabledPort(scenario, name));
        List<CapturedRun> runs = new ArrayList<>();
        try (OutputFiles files = new OutputFiles();
                Progress progress = console.progress("simulating")) {
            files.write(file, out -> runs.add(capture(scenario, port, out, progress, watchers)));
            files.commit();
        }
        CapturedRun run = runs.getFirst();
        console.remark("captured " + count(run.packets(), "packet") + " at " + run.port() + " in " + file);
        return run.outcome();
    }

    private static CapturedRun capture(
            Scenario scenario, Optional<Port> port, OutputStream out, Progress progress, List<Watcher> watchers)
            throws IOException {
        try {
            return CapturedRun.of(scenario, port, out, progress, watchers);
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    private static Port cabledPort(Scenario scenario, String name) {
        try {
            return new Equipment(NodeLookup.of(scenario.fabric().fabric())).cabledPort(name);
        } catch (InputException e) {
            throw new InputException("--capture-at: " + e.getMessage(), e);
        }
    }
}
