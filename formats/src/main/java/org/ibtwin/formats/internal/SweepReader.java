package org.ibtwin.formats.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the results of perftest and OSU in any text: a terminal's log, a job's output, a mail or a wiki page.
 *
 * <p>A table belongs to the last title above it, or else to the last command that was named, or else to the one in the
 * file's name. It ends where its sizes start again.
 */
public final class SweepReader {
    private static final int LONGEST_LINE = 1000;
    private static final long MOST_BYTES = 1L << 31;

    /** Quotes, comment marks, and the rank labels of srun and mpirun. */
    private static final Pattern PREFIX = Pattern.compile("^(?:[>#\" ]|\\d+: |\\[\\d+(?:,\\d+)?\\](?:<stdout>:)?)*+");

    private static final Pattern GAPS = Pattern.compile("[\\s\\h|]+");
    private static final Pattern TITLE = Pattern.compile(
            "(?:OSU|RDMA_\\w+|Send|Atomic)\\b[\\w /-]*? Test(?= v?\\d| \\(Version|$)", Pattern.CASE_INSENSITIVE);
    private static final Pattern DEVICE_BUILD = Pattern.compile("MPI-(?:CUDA|ROCM|OPENACC|SYCL)");
    private static final Pattern COMMAND = Pattern.compile(
            "(?<![a-z])(?:ib_[a-z]+_(?:lat|bw)|osu_(?:\\w+_)?(?:latency(?:_m[pt])?|lat|bibw|bw|mr))(?![a-z])",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern ROW = Pattern.compile("\\d{1,10}(?: \\d{1,12}+(?:\\.\\d+)?+)++(?: Pass)?");
    private static final Pattern LIKE_A_ROW = Pattern.compile("\\d+ [-\\d].*");

    private final TextInput input;
    private final List<Sweep> sweeps = new ArrayList<>();
    private final Set<String> objections = new HashSet<>();
    private @Nullable SweepRun run;
    private boolean isUnderTitle;
    private @Nullable Table table;

    private record Table(@Nullable SweepRun run, SweepColumns columns, String place, List<Sweep.Point> points) {}

    public SweepReader(TextInput input) {
        this.input = input;
        findCommand(input.name());
    }

    /** Returns the sweeps that can be used. The others are among the input's notices. */
    public static List<Sweep> read(TextInput input) {
        SweepReader reader = new SweepReader(input);
        while (input.next()) {
            reader.accept(input.line());
        }
        return reader.finish();
    }

    public static boolean isTitleOrHeader(String line) {
        if (Stream.of("Test", "bytes", "Size").noneMatch(line::contains)) {
            return false;
        }
        String words = words(line);
        return TITLE.matcher(words).lookingAt() || SweepColumns.parse(words).isPresent();
    }

    /** Takes the input's current line, or the part of it that a test printed. */
    public void accept(String line) {
        take(words(line));
    }

    public List<Sweep> finish() {
        endTable();
        return List.copyOf(sweeps);
    }

    private static String words(String line) {
        return line.length() > LONGEST_LINE
                ? ""
                : PREFIX.matcher(GAPS.matcher(line).replaceAll(" "))
                        .replaceFirst("")
                        .strip();
    }

    private void take(String line) {
        Matcher title = TITLE.matcher(line);
        Optional<SweepColumns> header = SweepColumns.parse(line);
        if (ROW.matcher(line).matches()) {
            takeRow(Arrays.stream(line.replace(" Pass", "").split(" "))
                    .mapToDouble(Double::parseDouble)
                    .toArray());
        } else if (title.lookingAt()) {
            takeTitle(DEVICE_BUILD.matcher(title.group()).replaceFirst("MPI"));
        } else if (header.isPresent()) {
            startTable(header.get());
        } else if (table != null && LIKE_A_ROW.matcher(line).matches()) {
            skipRow();
        } else if (isUnderTitle && run != null) {
            run.learn(line);
        } else {
            findCommand(line);
        }
    }

    private void takeTitle(String title) {
        endTable();
        run = new SweepRun(title, Benchmark.titled(title));
        isUnderTitle = true;
    }

    private void findCommand(String line) {
        COMMAND.matcher(line)
                .results()
                .forEach(command -> run = new SweepRun(command.group(), Benchmark.find(command.group())));
    }

    private void startTable(SweepColumns columns) {
        endTable();
        table = new Table(run, columns, input.place(), new ArrayList<>());
        isUnderTitle = false;
    }

    private void takeRow(double[] row) {
        if (isUnderTitle && run != null && run.name.startsWith("OSU")) {
            // Its title tells the columns, and other OSU tests have headers of their own.
            startTable(SweepColumns.ofOsu(run.name.contains("Latency")));
        }
        if (table == null) {
            skipRow();
            return;
        }
        List<Sweep.Point> points = table.points();
        if (!points.isEmpty() && row[0] < points.getLast().bytes()) {
            endTable();
            skipRow();
            return;
        }
        SweepColumns columns = table.columns();
        double value = row.length > columns.column() ? columns.value(row) : 0;
        if (value > 0 && row[0] <= MOST_BYTES && (row[0] > 0 || columns.isLatency())) {
            points.add(new Sweep.Point((long) row[0], value));
        } else {
            skipRow();
        }
    }

    private void skipRow() {
        input.notices()
                .add(
                        "skipped-row",
                        input.place(),
                        "rows that have no result, or no header above them, are left out",
                        input.excerpt());
    }

    private void endTable() {
        if (table != null && !table.points().isEmpty()) {
            keep(table);
        }
        table = null;
    }

    private void keep(Table ended) {
        SweepRun source = ended.run();
        Optional<String> objection = source == null ? Optional.empty() : source.objection();
        if (objection.isPresent()) {
            if (!objections.add(objection.get())) {
                return;
            }
            input.notices()
                    .add(
                            "other-test",
                            ended.place(),
                            "tests that ibtwin perftest does not have are left out",
                            objection.get());
        } else if (source != null
                && source.benchmark.filter(ended.columns()::fits).isPresent()) {
            sweeps.add(source.sweep(ended.place(), ended.points()));
        } else if (ended.columns().isMpi()) {
            Benchmark test = ended.columns().isLatency() ? Benchmark.OSU_LATENCY : Benchmark.OSU_BW;
            input.notices().add("untitled-test", ended.place(), "this table has no title, and is taken as " + test);
            sweeps.add(new SweepRun(test.title(), Optional.of(test)).sweep(ended.place(), ended.points()));
        } else {
            input.notices()
                    .add(
                            "unnamed-test",
                            ended.place(),
                            "nothing says which test made this table, so it is left out;"
                                    + " write its name, such as ib_write_lat, on a line above it");
        }
    }
}
