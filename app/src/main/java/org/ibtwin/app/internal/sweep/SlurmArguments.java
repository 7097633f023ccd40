package org.ibtwin.app.internal.sweep;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code sweep} that only Slurm takes. */
public final class SlurmArguments {
    private static final int ORDER = 10;
    private static final int USUAL_MAX_JOBS = 1000;
    private static final Pattern TIME = Pattern.compile("(?:(\\d{1,4})-)?(\\d{1,7}(?::\\d{1,7}){0,2})");

    @Option(names = "--partition", paramLabel = "NAME", order = ORDER, description = "The Slurm partition.")
    @Nullable
    String partition;

    @Option(names = "--account", paramLabel = "NAME", order = ORDER + 1, description = "The account to charge.")
    @Nullable
    String account;

    @Option(
            names = "--time",
            paramLabel = "TIME",
            order = ORDER + 2,
            description = "The limit of each job as sbatch takes it, such as 30 (minutes) or 4:00:00.")
    @Nullable
    String time;

    @Option(
            names = "--mem",
            paramLabel = "SIZE",
            order = ORDER + 3,
            description = "The memory of each job as sbatch takes it, such as 4G.")
    @Nullable
    String memory;

    @Option(
            names = "--sbatch",
            paramLabel = "OPTION",
            order = ORDER + 4,
            description = "Any other option for sbatch, as in --sbatch=--qos=low. May be repeated.")
    List<String> others = new ArrayList<>();

    @Option(
            names = "--runs-per-job",
            paramLabel = "N",
            order = ORDER + 5,
            description = "How many runs a job does in turn. By default, short runs are packed to about two minutes.")
    @Nullable
    Integer runsPerJob;

    @Option(
            names = "--max-jobs",
            paramLabel = "N",
            order = ORDER + 6,
            description = "Pack more runs into each job rather than submit more than so many. The default is 1000.")
    @Nullable
    Integer maxJobs;

    @Option(
            names = "--launcher",
            paramLabel = "PATH",
            order = ORDER + 7,
            description = "The ibtwin that compute nodes start. The default is a copy of this one.")
    @Nullable
    Path launcher;

    @Option(names = "--detach", order = ORDER + 8, description = "Submit, and do not wait.")
    boolean detach;

    public boolean areGiven() {
        return detach
                || !others.isEmpty()
                || Stream.of(partition, account, time, memory, runsPerJob, maxJobs, launcher)
                        .anyMatch(Objects::nonNull);
    }

    public boolean isDetached() {
        return detach;
    }

    List<String> forSbatch() {
        Stream<String> named = Stream.of(
                        option("partition", partition),
                        option("account", account),
                        option("time", time),
                        option("mem", memory))
                .flatMap(Optional::stream);
        for (String other : others) {
            if (!other.startsWith("-")) {
                throw new InputException(
                        "--sbatch takes an option with its value, as in --sbatch=--qos=low, not '" + other + "'");
            }
            if (other.matches("(-[aJWM]|--(array|job-name|wrap|wait|clusters?|test-only)(=|$)).*")) {
                throw new InputException("with " + other + ", ibtwin would lose track of its jobs; leave it out");
            }
        }
        return Stream.concat(named, others.stream()).toList();
    }

    int maxJobs() {
        return positive("--max-jobs", Objects.requireNonNullElse(maxJobs, USUAL_MAX_JOBS));
    }

    Optional<Integer> runsPerJob() {
        return Optional.ofNullable(runsPerJob).map(count -> positive("--runs-per-job", count));
    }

    /** Reads Slurm's forms: M, M:S and H:M:S, or after days H, H:M and H:M:S. Zero means none. */
    Optional<Duration> timeLimit() {
        if (time == null || time.matches("(?i)unlimited|infinite")) {
            return Optional.empty();
        }
        Matcher parts = TIME.matcher(time);
        if (!parts.matches()) {
            throw new InputException(
                    "--time: '" + time + "' is no time for Slurm; write minutes, H:MM:SS or DAYS-HOURS");
        }
        String[] fields = parts.group(2).split(":", -1);
        long seconds = parts.group(1) == null
                ? 0
                : Duration.ofDays(Long.parseLong(parts.group(1))).toSeconds();
        long unit = parts.group(1) != null || fields.length == 3 ? 3600 : 60;
        for (String field : fields) {
            seconds += unit * Long.parseLong(field);
            unit /= 60;
        }
        return Optional.of(Duration.ofSeconds(seconds)).filter(Duration::isPositive);
    }

    private static int positive(String option, int count) {
        if (count < 1) {
            throw new InputException(option + " takes 1 or more, not " + count);
        }
        return count;
    }

    private static Optional<String> option(String name, @Nullable String value) {
        return Optional.ofNullable(value).map(text -> "--" + name + "=" + text);
    }
}
