package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.ibtwin.testkit.Programs;

/**
 * A Slurm of one node, {@code node01}, with its own configuration, key, sockets and ports. It needs no root. Jobs in its
 * partition {@code closed} never start.
 */
final class SlurmCluster implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Path home;
    private final List<Process> daemons = new ArrayList<>();

    /** The folder must hold a topology.conf of the hosts node[01-32]. */
    SlurmCluster(Path home) {
        this.home = home;
    }

    void start() throws IOException {
        Stream.of("munged", "slurmctld", "slurmd", "sbatch").forEach(Programs::find);
        Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.writeString(home.resolve("slurm.conf"), configuration());
        startMunge();
        daemon("slurmctld", "-D", "-f", home + "/slurm.conf");
        await(() -> call("scontrol", "ping").out().contains("UP"));
        daemon("slurmd", "-D", "-N", "node01", "-f", home + "/slurm.conf");
        await(() -> call("sinfo", "--noheader", "--nodes=node01", "--format=%T")
                .out()
                .lines()
                .anyMatch("idle"::equals));
    }

    /** Starts a program that can reach this Slurm and no other. */
    Started start(List<String> command) {
        try {
            Path out = Files.createTempFile(home, "out", ".txt");
            Path err = Files.createTempFile(home, "err", ".txt");
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(home.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            builder.environment()
                    .keySet()
                    .removeIf(name -> name.matches("(SLURM|SBATCH|SQUEUE|SINFO|SCANCEL|SCONTROL)_.*"));
            builder.environment().put("SLURM_CONF", home + "/slurm.conf");
            return new Started(builder.start(), out, err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    record Started(Process process, Path out, Path err) {
        Run finish() {
            try {
                int status = process.onExit()
                        .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                        .join()
                        .exitValue();
                return new Run(status, Files.readString(out), Files.readString(err));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                process.destroyForcibly();
            }
        }
    }

    Run call(String... command) {
        return start(List.of(command)).finish();
    }

    /** Returns a line in this format for each task that has not ended. */
    List<String> queue(String format) {
        return call("squeue", "--noheader", "--array", "--format=" + format)
                .succeeded()
                .out()
                .lines()
                .toList();
    }

    void await(BooleanSupplier condition) {
        Instant end = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            assertThat(daemons).as("the daemons, whose logs are in " + home).allMatch(Process::isAlive);
            assertThat(Instant.now()).isBefore(end);
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
    }

    /** Jobs would outlive their slurmd. */
    void cancelAll() {
        queue("%F").stream().distinct().forEach(job -> call("scancel", job));
        await(() -> queue("%i").isEmpty());
    }

    @Override
    public void close() {
        for (Process daemon : daemons.reversed()) {
            daemon.destroy();
            daemon.onExit()
                    .completeOnTimeout(daemon, 5, TimeUnit.SECONDS)
                    .join()
                    .destroyForcibly();
        }
    }

    private void startMunge() throws IOException {
        byte[] key = new byte[128];
        new SecureRandom().nextBytes(key);
        Files.setPosixFilePermissions(
                Files.write(home.resolve("munge.key"), key), PosixFilePermissions.fromString("rw-------"));
        daemon(
                "munged",
                "--foreground",
                "--socket=" + home + "/munge.socket",
                "--key-file=" + home + "/munge.key",
                "--pid-file=" + home + "/munged.pid",
                "--seed-file=" + home + "/munged.seed",
                "--log-file=" + home + "/munged.log");
        await(() -> Files.exists(home.resolve("munged.pid")));
    }

    private void daemon(String name, String... arguments) {
        daemons.add(start(Stream.concat(Stream.of(Programs.find(name).toString()), Stream.of(arguments))
                        .toList())
                .process());
    }

    /** Told not to listen everywhere, Slurm binds the address of the host's name, which Debian puts on loopback. */
    private String configuration() throws IOException {
        InetAddress self = InetAddress.getLocalHost();
        try (ServerSocket controller = new ServerSocket(0, 1, self);
                ServerSocket node = new ServerSocket(0, 1, self)) {
            return """
                    ClusterName=test
                    SlurmctldHost=%1$s(%2$s)
                    SlurmctldPort=%3$d
                    SlurmdPort=%4$d
                    CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
                    SlurmUser=%5$s
                    SlurmdUser=%5$s
                    AuthInfo=socket=%6$s/munge.socket
                    StateSaveLocation=%6$s/state
                    SlurmdSpoolDir=%6$s/spool
                    SlurmctldPidFile=%6$s/slurmctld.pid
                    SlurmdPidFile=%6$s/slurmd.pid
                    SlurmctldLogFile=%6$s/slurmctld.log
                    SlurmdLogFile=%6$s/slurmd.log
                    MailProg=/bin/true
                    ProctrackType=proctrack/pgid
                    TaskPlugin=task/none
                    SelectType=select/cons_tres
                    SelectTypeParameters=CR_CPU_Memory
                    SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
                    SlurmdParameters=config_overrides
                    TopologyPlugin=topology/tree
                    MaxArraySize=2
                    NodeName=node01 NodeHostname=%1$s NodeAddr=%2$s CPUs=2 RealMemory=1024
                    NodeName=node[02-32] State=FUTURE
                    PartitionName=open Nodes=node01 Default=YES State=UP
                    PartitionName=closed Nodes=node01 State=DOWN
                    """.formatted(
                            self.getHostName().split("\\.", 2)[0],
                            self.getHostAddress(),
                            controller.getLocalPort(),
                            node.getLocalPort(),
                            System.getProperty("user.name"),
                            home);
        }
    }
}
