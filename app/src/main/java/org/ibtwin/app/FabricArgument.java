package org.ibtwin.app;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Progress;
import org.ibtwin.fabric.InputException;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.twin.internal.job.JobParameter;
import org.ibtwin.twin.internal.scenario.yaml.GivenChoices;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioFile;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioReader;

/** The FABRIC that a command works on, as its first argument. */
final class FabricArgument extends FabricOptions {
    Path path = Path.of("-");

    FabricArgument() {
        argument("FABRIC", FABRIC_HELP, Path.class, file -> path = file);
    }

    /** Reads the file as a scenario, which leaves no room for the options of these groups, but for the seed. */
    ScenarioFile readScenario(List<OptionGroup> saidByFile, GivenChoices chosen, Console console) {
        List<String> refused = Stream.concat(Stream.of(this), saidByFile.stream())
                .flatMap(group -> group.given().stream())
                .filter(name -> !name.equals("--" + JobParameter.SEED))
                .toList();
        if (!refused.isEmpty()) {
            throw new InputException("a scenario names its own fabric, routes and workloads; change those in " + path
                    + ", and leave out " + String.join(", ", refused));
        }
        ScenarioFile file;
        try (Progress progress = console.progress("routing")) {
            file = ScenarioReader.read(path, chosen, progress);
        }
        console.notices(file.notices());
        return file;
    }

    /** Returns a scenario's own title, or else the name of the file. */
    String title(String own) {
        return own.isEmpty() ? titleOf(path) : own;
    }

    FabricFile read(Console console) {
        return read(path, console);
    }
}
