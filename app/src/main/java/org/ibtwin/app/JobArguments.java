package org.ibtwin.app;

import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.twin.Job;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what traffic to run, and where. */
final class JobArguments {
    private static final int HELP_ORDER = 100;

    @Option(
            names = "--workload",
            paramLabel = "NAME|FILE",
            order = HELP_ORDER,
            description = "permutation, shift, incast, uniform, alltoall, allreduce (a ring), or an htsim .cm file.")
    @Nullable
    String workload;

    @Option(
            names = "--size",
            paramLabel = "BYTES",
            order = HELP_ORDER + 1,
            converter = Converters.Bytes.class,
            description = "The size of a message or, as in nccl-tests, of the whole buffer of a collective."
                    + " The default is 1MiB, and 4KiB for uniform.")
    @Nullable
    Long sizeBytes;

    @Option(
            names = "--hosts",
            paramLabel = "LIST|N",
            order = HELP_ORDER + 2,
            description = "The hosts of the job in rank order, as a Slurm host list, or the first N."
                    + " Each adapter port is a rank. The default is all.")
    @Nullable
    String hosts;

    @Option(
            names = "--load",
            paramLabel = "SHARE",
            order = HELP_ORDER + 3,
            converter = Converters.Share.class,
            description = "For uniform: the share of its link that each rank asks for. The default is 0.5.")
    @Nullable
    Double load;

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            order = HELP_ORDER + 4,
            converter = Converters.Picoseconds.class,
            description = "For uniform: how long ranks post. The default is the time of 200 messages.")
    @Nullable
    Long durationPs;

    @Option(
            names = "--distance",
            paramLabel = "N",
            order = HELP_ORDER + 5,
            description = "For shift: how many ranks onward each sends. The default is half of them.")
    @Nullable
    Integer distance;

    @Option(
            names = "--seed",
            paramLabel = "N",
            order = HELP_ORDER + 6,
            description = "Fixes all that is random. The default is 1.")
    long seed = Job.DEFAULT_SEED;

    /** Returns the job, or null if no workload is named. */
    @Nullable
    Job job() {
        if (workload == null
                && Stream.of(hosts, sizeBytes, load, durationPs, distance).anyMatch(Objects::nonNull)) {
            throw new InputException(
                    "--hosts, --size, --load, --duration and --distance describe a job; add --workload, or leave them out");
        }
        return workload == null ? null : requiredJob(Path.of(""));
    }

    /** Returns the job, as it was asked for in this folder. */
    Job requiredJob(Path folder) {
        if (workload == null) {
            throw new InputException("say what traffic to run, as with --workload allreduce --size 16MiB");
        }
        Job job = Job.of(workload, folder).withSeed(seed);
        job = sizeBytes == null ? job : job.withSizeBytes(sizeBytes);
        job = load == null ? job : job.withLoad(load);
        job = durationPs == null ? job : job.withDurationPs(durationPs);
        return distance == null ? job : job.withDistance(distance);
    }
}
