package org.ibtwin.app;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.internal.job.JobParameter;
import org.ibtwin.twin.internal.job.Sizes;
import org.ibtwin.twin.internal.job.WorkloadChooser;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** As {@link JobArguments}, for several workloads and sizes that each run by themselves. */
final class JobListArguments {
    @Option(
            names = {"--workload", "--workloads"},
            paramLabel = "NAME|FILE",
            split = ",",
            order = 99,
            description = "Any of " + WorkloadChooser.NAMES
                    + ", GOAL traces and htsim .cm files. The default is allreduce" + " and alltoall.")
    List<String> workloads = new ArrayList<>();

    @Option(
            names = {"--size", "--sizes"},
            paramLabel = "BYTES",
            split = ",",
            order = 100,
            converter = SizesConverter.class,
            description = "Of a message, or of a collective's whole buffer, as in 8,1MiB or 1KiB..1MiB:32.")
    List<Sizes> sizes = new ArrayList<>();

    @Mixin
    CommandSpec options = JobArguments.declare(Set.of(JobParameter.SIZE));

    static final class SizesConverter implements ITypeConverter<Sizes> {
        @Override
        public Sizes convert(String text) {
            return (Sizes) JobParameter.SIZE.parse(text);
        }
    }

    long seed() {
        return JobArguments.seed(options);
    }

    Optional<Long> givenSeed() {
        return JobArguments.givenSeed(options);
    }

    Optional<String> hosts() {
        return Optional.ofNullable(JobArguments.given(options).get(JobParameter.HOSTS));
    }

    /** Tells whether any but the seed is given. */
    boolean describeJobs() {
        return !workloads.isEmpty()
                || !sizes.isEmpty()
                || !Set.of(JobParameter.SEED)
                        .containsAll(JobArguments.given(options).keySet());
    }

    List<Job> jobs() {
        return (workloads.isEmpty() ? List.of("allreduce", "alltoall") : workloads)
                .stream()
                        .map(name -> JobArguments.withGiven(Job.of(name.strip()), options))
                        .flatMap(this::atEachSize)
                        .toList();
    }

    private Stream<Job> atEachSize(Job job) {
        return sizes.isEmpty()
                ? Stream.of(job)
                : sizes.stream()
                        .flatMap(each -> each.isRange() ? each.steps().stream() : Stream.of(each.firstBytes()))
                        .distinct()
                        // One that takes no size still gets one, for the note that it is ignored.
                        .limit(WorkloadChooser.takesSize(job.workload()) ? Long.MAX_VALUE : 1)
                        .map(job::withSizeBytes);
    }
}
