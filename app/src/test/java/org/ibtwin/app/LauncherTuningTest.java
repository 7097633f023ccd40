package org.ibtwin.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The JVM passes over a stale hint in silence, and only a benchmark would show it. */
class LauncherTuningTest {
    @TempDir
    Path folder;

    @Test
    void eachPieceOfTheEngineIsAMethod() throws IOException {
        assertThat(printed("printf '%s\\n' \"${engine_pieces[@]}\""))
                .isNotEmpty()
                .allSatisfy(piece -> {
                    String[] names = piece.split("::", -1);
                    assertThat(Class.forName(names[0]).getDeclaredMethods())
                            .extracting(Method::getName)
                            .contains(names[1]);
                });
    }

    @ParameterizedTest
    @CsvSource({
        "simulate f.txt --workload shift, packet",
        "simulate f.txt --engine flow, flow",
        "simulate f.txt --engine=flow, flow",
        "whatif f.txt --engine flow, full",
        "check f.txt, full",
        "simulate radar.yaml, full",
        "simulate radar.json, full",
        "simulate f.txt --json, packet",
        "simulate f.txt --fault x, full",
        "diagnose f.txt, full",
        "'', full"
    })
    void onlyAPlainSimulationGetsTheCacheOfItsEngine(String arguments, String cache) throws IOException {
        for (String name : List.of("full.aot", "packet.aot", "flow.aot")) {
            Files.createFile(folder.resolve(name));
        }

        assertThat(optionsFor(arguments))
                .filteredOn(option -> option.startsWith("-XX:AOTCache="))
                .containsExactly("-XX:AOTCache=./" + cache + ".aot");
    }

    @Test
    void theEngineIsCompiledEarlyOnlyIfItRunsAndHasProfiles() throws IOException {
        assertThat(optionsFor("simulate f.txt")).isNotEmpty().noneMatch(option -> option.contains("Scaling"));

        Files.createFile(folder.resolve("packet.aot"));
        Files.createFile(folder.resolve("flow.aot"));

        assertThat(optionsFor("simulate f.txt")).anyMatch(option -> option.contains("Scaling"));
        assertThat(optionsFor("simulate f.txt --engine flow"))
                .isNotEmpty()
                .noneMatch(option -> option.contains("Scaling"));
    }

    @ParameterizedTest
    @CsvSource({"--other, SCHED_BATCH", "--idle, SCHED_IDLE"})
    @EnabledOnOs(OS.LINUX)
    void aSimulationBecomesABatchJobUnlessItWasGivenAPolicy(String given, String policy) throws IOException {
        assertThat(printed("chrt " + given + " --pid 0 $$; become_batch_job; chrt --pid $$"))
                .anyMatch(line -> line.endsWith(policy));
    }

    @Test
    void aSimulationStartsWhereItCannotBecomeABatchJob() throws IOException {
        assertThat(printed("PATH=; become_batch_job; echo started")).containsExactly("started");
    }

    @Test
    void theWarmUpSendsItsTrafficAndRunsOutOfCredit() {
        var result = WarmUp.run();

        assertThat(result.deliveredBytes()).isEqualTo(4 * 1_000_000);
        assertThat(result.ports()).anyMatch(port -> port.blockedPs() > 0);
    }

    private List<String> optionsFor(String arguments) throws IOException {
        return printed("tune_for . " + arguments + "; printf '%s\\n' \"${java_options[@]}\"");
    }

    private List<String> printed(String commands) throws IOException {
        String script = Run.ROOT.resolve("scripts/runtime.sh").toAbsolutePath().toString();
        Process bash = new ProcessBuilder("bash", "-euc", "source \"$0\"; " + commands, script)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        return new String(bash.getInputStream().readAllBytes(), UTF_8).lines().toList();
    }
}
