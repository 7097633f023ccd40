package org.ibtwin.app;

import java.nio.file.Path;
import java.util.List;
import org.ibtwin.app.internal.Console;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricReader;

/** The option that gives a fabric its real cables and slots. */
final class MeasuredArguments extends OptionGroup {
    List<Path> paths = List.of();

    MeasuredArguments() {
        option("--measured", "FILE")
                .order(199)
                .help("Take cable lengths, FEC, bit error rates and PCIe slots from this output of ibdiagnet, mlxlink"
                        + " or lspci -vv, or from a folder of such. May be repeated.")
                .allInto(Path.class, files -> paths = files);
    }

    FabricFile applyTo(FabricFile file) {
        return paths.isEmpty() ? file : FabricReader.withMeasurements(file, paths);
    }

    /** Shows the notices that this adds. */
    FabricFile applyTo(FabricFile file, Console console) {
        FabricFile measured = applyTo(file);
        console.notices(measured.notices()
                .subList(file.notices().size(), measured.notices().size()));
        return measured;
    }
}
