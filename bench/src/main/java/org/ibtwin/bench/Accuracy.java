package org.ibtwin.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibtwin.fabric.HostProfile;
import org.ibtwin.formats.internal.Sweep;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.internal.calibration.Calibrator;
import org.ibtwin.twin.internal.calibration.Comparison;
import org.ibtwin.twin.internal.calibration.Errors;

/** Fits each set-up on its 1st, 4th, 7th... size, and holds the packet engine against the sizes between. */
final class Accuracy {
    private static final int FITTED_EVERY = 3;
    private static final int LEAST_SIZES = 6;
    private static final double MOST_MEDIAN = 0.05;
    private static final double LEAST_CLOSE_SHARE = 0.9;

    private final List<Comparison> calibrated = new ArrayList<>();
    private final List<Comparison> uncalibrated = new ArrayList<>();

    private Accuracy() {}

    /** Prints a table, and tells whether the pooled error meets the target. */
    static boolean run(Path measurements) throws IOException {
        List<Setup> setups =
                Files.isDirectory(measurements) ? Setup.inFolders(measurements) : MeasurementTable.read(measurements);
        System.out.println("| Set-up | Rate | Tests | Points | Median | Within 15% | Worst | Uncalibrated median"
                + " | Within 15% |\n|---|---|---|--:|--:|--:|--:|--:|--:|");
        Accuracy pool = new Accuracy();
        setups.forEach(pool::add);
        if (pool.calibrated.isEmpty()) {
            System.err.println(measurements + ": no set-up has a sweep of " + LEAST_SIZES + " sizes");
            return false;
        }
        print("**Pooled** | | ", pool.calibrated, pool.uncalibrated);
        Errors errors = Errors.of(pool.calibrated);
        return errors.median() < MOST_MEDIAN && errors.closeShare() >= LEAST_CLOSE_SHARE;
    }

    private void add(Setup setup) {
        List<Sweep> sweeps = setup.sweeps().stream()
                .filter(sweep -> sweep.points().size() >= LEAST_SIZES)
                .toList();
        if (sweeps.isEmpty()) {
            return;
        }
        Calibrator calibrator = new Calibrator(setup.rate(), setup.switches(), SimulationSettings.defaults());
        HostProfile profile = calibrator
                .calibrate(thinned(sweeps, index -> index % FITTED_EVERY == 0))
                .profile();
        List<Sweep> unseen = thinned(sweeps, index -> index % FITTED_EVERY != 0);
        List<Comparison> with = calibrator.compare(unseen, profile);
        List<Comparison> without = calibrator.compare(unseen, HostProfile.empty());
        String tests = sweeps.stream()
                .map(sweep -> sweep.benchmark().toString())
                .distinct()
                .collect(Collectors.joining(", "));
        print(setup.name() + " | " + setup.rate() + " | " + tests, with, without);
        calibrated.addAll(with);
        uncalibrated.addAll(without);
    }

    private static List<Sweep> thinned(List<Sweep> sweeps, IntPredicate keeps) {
        return sweeps.stream()
                .map(sweep -> sweep.withPoints(IntStream.range(0, sweep.points().size())
                        .filter(keeps)
                        .mapToObj(sweep.points()::get)
                        .toList()))
                .toList();
    }

    private static void print(String label, List<Comparison> with, List<Comparison> without) {
        Errors after = Errors.of(with);
        Errors before = Errors.of(without);
        System.out.printf(
                Locale.ROOT,
                "| %s | %d | %.1f%% | %.0f%% | %.0f%% | %.1f%% | %.0f%% |%n",
                label,
                after.points(),
                100 * after.median(),
                100 * after.closeShare(),
                100 * after.worst(),
                100 * before.median(),
                100 * before.closeShare());
    }
}
