package org.ibtwin.app;

import static java.util.function.Predicate.not;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.internal.job.JobParameter;
import org.ibtwin.twin.internal.job.WorkloadChooser;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The options that say what traffic to run, and where: the workload, and one for each {@link JobParameter}. */
final class JobArguments extends OptionGroup {
    private static final int HELP_ORDER = 100;

    @Nullable
    String workload;

    JobArguments() {
        this(_ -> true);
    }

    JobArguments(Predicate<String> isWanted) {
        option("--workload", "NAME|FILE")
                .order(HELP_ORDER)
                .help(WorkloadChooser.NAMES + ", a GOAL trace, or an htsim .cm file.")
                .into(String.class, text -> workload = text);
        spec.addMixin("parameters", declareThose(parameter -> isWanted.test("--" + parameter)));
    }

    long seed() {
        return seed(spec);
    }

    static long seed(CommandSpec options) {
        return givenSeed(options).orElse(Job.DEFAULT_SEED);
    }

    Optional<Long> givenSeed() {
        return givenSeed(spec);
    }

    static Optional<Long> givenSeed(CommandSpec options) {
        return Optional.ofNullable(given(options).get(JobParameter.SEED))
                .map(text -> (Long) JobParameter.SEED.parse(text));
    }

    /** Returns the job, or null if no workload is named. */
    @Nullable
    Job job() {
        if (workload == null) {
            refuseWithoutWorkload(spec);
            return null;
        }
        return requiredJob(Path.of(""));
    }

    static void refuseWithoutWorkload(CommandSpec options) {
        for (JobParameter parameter : given(options).keySet()) {
            if (parameter != JobParameter.SEED) {
                throw new InputException("--" + parameter + " describes a job; add --workload, or leave it out");
            }
        }
    }

    /** Returns the job, as it was asked for in this folder. */
    Job requiredJob(Path folder) {
        if (workload == null) {
            throw new InputException("say what traffic to run, as with --workload allreduce --size 16MiB");
        }
        return withGiven(Job.of(workload, folder), spec);
    }

    static Job withGiven(Job plain, CommandSpec options) {
        Job job = plain;
        for (Map.Entry<JobParameter, String> option : given(options).entrySet()) {
            job = job.with(option.getKey().toString(), option.getValue());
        }
        return job;
    }

    static Map<JobParameter, String> given(CommandSpec options) {
        Map<JobParameter, String> given = new EnumMap<>(JobParameter.class);
        for (JobParameter parameter : JobParameter.values()) {
            OptionSpec option = options.optionsMap().get("--" + parameter);
            String text = option == null ? null : option.getValue();
            if (text != null) {
                given.put(parameter, text);
            }
        }
        return given;
    }

    /** Returns an option for each parameter but these. */
    static CommandSpec declare(Set<JobParameter> leftOut) {
        return declareThose(not(leftOut::contains));
    }

    private static CommandSpec declareThose(Predicate<JobParameter> isWanted) {
        CommandSpec spec = newSpec();
        for (JobParameter parameter :
                Stream.of(JobParameter.values()).filter(isWanted).toList()) {
            spec.addOption(OptionSpec.builder("--" + parameter)
                    .type(String.class)
                    .converters(text -> checked(parameter, text))
                    .paramLabel(parameter.label())
                    .order(HELP_ORDER + 1 + spec.options().size())
                    .description(parameter.help())
                    .build());
        }
        return spec;
    }

    /** A fault that picocli sees gets the name of its option. */
    private static String checked(JobParameter parameter, String text) {
        parameter.parse(text);
        return text;
    }
}
