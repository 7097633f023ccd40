package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Runs studies on a real Slurm, from a process of their own, and holds the results against those of a local run. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SweepOnSlurmTest {
    private SlurmCluster slurm;
    private Path folder;
    private Path study;
    private List<String> local;

    @BeforeAll
    void start(@TempDir Path home) throws IOException {
        slurm = new SlurmCluster(home);
        Run.ibtwin("export", Run.EXAMPLE, "--as", "slurm", "-o", home.resolve("topology.conf"))
                .succeeded();
        slurm.start();
        folder = home.resolve("Jo's 100%j $HOME study");
        study = Studies.withBadValue(folder);
        Run.ibtwin("sweep", study, "-o", folder.resolve("local"));
        local = Studies.gathered(folder.resolve("local"));
    }

    @AfterEach
    void emptyTheQueue() {
        slurm.cancelAll();
    }

    @AfterAll
    void stop() {
        slurm.close();
    }

    @Test
    void slurmStartsWithTheTopologyThatWeExport() {
        assertThat(slurm.call("scontrol", "show", "topology").succeeded().out())
                .containsPattern("SwitchName=leaf1 Level=0 .*Nodes=node\\[01-08]")
                .containsPattern("SwitchName=spine1 Level=1 .*Nodes=node\\[01-32] Switches=leaf\\[1-4]");
    }

    @Test
    void givesTheLocalResultsAndABadRunLosesNoOtherOfItsJob() throws IOException {
        Run run = sweep("whole", "--mem=400M", "--max-jobs=2", "--json").finish();

        assertThat(run.status()).as(run.err()).isEqualTo(1);
        assertThat(run.json().get("passed_runs").asInt()).as(run.err()).isEqualTo(8);
        assertThat(run.json().get("error_runs").asInt()).isEqualTo(4);
        assertThat(Studies.gathered(folder.resolve("whole"))).isEqualTo(local);
    }

    @Test
    void aSignalCancelsOnlyItsOwnJobsAndARerunDoesTheRest() throws IOException {
        String other = slurm.call("sbatch", "--parsable", "--partition=closed", "--wrap=true")
                .succeeded()
                .out()
                .strip();
        Path results = folder.resolve("resumed");
        // With all of the node's memory each, they take turns.
        SlurmCluster.Started first = sweep("resumed", "--runs-per-job=3", "--mem=1G");
        slurm.await(
                () -> Studies.stored(results).size() >= 2 || !first.process().isAlive());
        first.process().destroy();

        assertThat(first.finish().err()).contains("Cancelled", "Stopped");
        slurm.await(() -> slurm.queue("%i").equals(List.of(other)));
        Map<Path, Instant> kept = Studies.stored(results);
        assertThat(kept).hasSizeBetween(2, Studies.RUNS - 3);

        sweep("resumed", "--runs-per-job=6", "--mem=400M").finish();

        assertThat(Studies.gathered(results)).isEqualTo(local);
        assertThat(Studies.stored(results).entrySet())
                .filteredOn(kept.entrySet()::contains)
                .hasSizeGreaterThanOrEqualTo(2);
    }

    @Test
    void passesOptionsOnSplitsArraysAndSubmitsNothingTwice() {
        String[] options = {
            "--detach",
            "--partition=closed",
            "--account=physics",
            "--time=1:30:00",
            "--mem=300M",
            "--runs-per-job=1",
            "--max-jobs=5"
        };
        sweep("waiting", options).finish().succeeded();
        Run again = sweep("waiting", options).finish().succeeded();

        assertThat(again.err()).contains("0 to submit, 12 already in the queue");
        assertThat(slurm.queue("%P %a %l %m")).hasSize(5).containsOnly("closed physics 1:30:00 300M");
        assertThat(slurm.queue("%K")).containsExactlyInAnyOrder("0", "1", "0", "1", "0");

        assertThat(sweep("waiting", "--cancel").finish().succeeded().out()).contains("Cancelled 5 jobs");
        assertThat(slurm.queue("%i")).isEmpty();
    }

    @Test
    void tellsWhatSbatchRefuses() {
        assertThat(sweep("refused", "--partition=gpu", "--runs-per-job=12")
                        .finish()
                        .err())
                .contains("sbatch says: invalid partition specified: gpu");
    }

    private SlurmCluster.Started sweep(String results, String... options) {
        List<String> command = new ArrayList<>(Run.ownProcess());
        command.addAll(List.of(
                "sweep",
                study.toString(),
                "--on=slurm",
                "-o",
                folder.resolve(results).toString()));
        command.addAll(List.of(options));
        return slurm.start(command);
    }
}
