package org.ibtwin.app;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Progress;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.internal.emulation.Emulation;
import org.ibtwin.twin.internal.emulation.EmulationOptions;
import org.ibtwin.twin.internal.emulation.EmulationStatus;
import org.ibtwin.twin.internal.emulation.Shim;
import org.ibtwin.twin.internal.emulation.Workbench;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        customSynopsis = "${COMMAND-NAME} [OPTIONS] FABRIC [-- COMMAND...]",
        description = "Runs a command, or else your shell, so that the real InfiniBand tools see the twin as their"
                + " fabric. There, twinctl pulls cables, fails switches, changes partitions and starts traffic.",
        footer = {
            "  ibtwin emulate examples/two-level.txt -- ibnetdiscover",
            "  ibtwin emulate fabric.txt --workload alltoall",
            "  ibtwin emulate fabric.txt --sm none -- opensm --once"
        })
final class EmulateCommand extends Subcommand {
    @Mixin
    FabricArgument fabric = new FabricArgument();

    @Parameters(
            index = "1..*",
            paramLabel = "COMMAND",
            description = "Gets the input and output, and gives the exit status.")
    List<String> command = new ArrayList<>();

    @Option(
            names = "--host",
            paramLabel = "NODE[:PORT]",
            defaultValue = "${env:SIM_HOST}",
            order = 1,
            description = "Where tools run, unless their SIM_HOST says otherwise. The default is the first host.")
    @Nullable
    String host;

    @Mixin
    EmulatedManagerArguments manager = new EmulatedManagerArguments();

    @Mixin
    JobArguments traffic = new JobArguments();

    @Mixin
    SettingsArguments devices = new SettingsArguments();

    @Override
    ExitStatus run(Console console) throws IOException {
        Path shim = Shim.find();
        Job job = traffic.job();
        if (command.isEmpty() && fabric.path.toString().equals("-")) {
            throw new InputException("a shell needs standard input for itself; give FABRIC as a file, as with"
                    + " <(ibnetdiscover), or name a command after --");
        }
        Consumer<Notice> notices = notice -> console.notices(List.of(notice));
        Emulation emulation = start(console, notices);
        try (Workbench bench = Workbench.open(emulation, shim, notices);
                ControlServer _ = offerTwinctl(emulation, bench)) {
            if (job != null) {
                console.notices(emulation.startJob(job));
            }
            ProcessBuilder program = command.isEmpty() ? shell(bench, emulation.status(), console) : command(bench);
            moveIfReadOnly(program, bench, notices);
            return new ExitStatus(emulation.awaitExit(bench.start(program)));
        }
    }

    private Emulation start(Console console, Consumer<Notice> notices) {
        FabricFile file = fabric.read(console);
        console.notices(file.conflicts());
        try (Progress progress = console.progress("bringing the subnet up")) {
            EmulationOptions options = new EmulationOptions(
                    Optional.ofNullable(host).filter(name -> !name.isEmpty()),
                    manager.choice(console, progress),
                    devices.settings(fabric.path, traffic.seed()));
            return Emulation.start(file.fabric(), options, after(progress, notices));
        }
    }

    /** A note needs the line that progress is shown on. */
    private static Consumer<Notice> after(Progress progress, Consumer<Notice> notices) {
        return notice -> {
            progress.close();
            notices.accept(notice);
        };
    }

    private static ControlServer offerTwinctl(Emulation emulation, Workbench bench) {
        Path socket = bench.folder().resolve("control");
        try {
            bench.addProgram("twinctl", Twinctl.command(socket));
            return new ControlServer(emulation, socket);
        } catch (IOException e) {
            throw Workbench.unusableFolder(e);
        }
    }

    private ProcessBuilder command(Workbench bench) {
        List<String> words = new ArrayList<>(command);
        if (words.getFirst().matches("[^=]*/[^=]*")) {
            // It may be run in another folder.
            words.set(0, Path.of(words.getFirst()).toAbsolutePath().toString());
        }
        return bench.command(words).inheritIO();
    }

    private static ProcessBuilder shell(Workbench bench, EmulationStatus status, Console console) throws IOException {
        console.remark(Text.format(
                "ibtwin: this shell is on %s of the twin, where %,d of %,d links are Active. Try:",
                status.host(), status.activeLinks(), status.links()));
        console.remark(
                status.managers().isEmpty()
                        ? "  opensm &      to bring the subnet up, with its log in $OSM_TMP_DIR"
                        : "  iblinkinfo    or ibstat, ibnetdiscover, ibtracert, perfquery and the others");
        console.remark("  twinctl       to pull cables, fail switches, change partitions and start traffic");
        console.remark("  exit          to end the twin");
        return bench.shell().inheritIO();
    }

    private static void moveIfReadOnly(ProcessBuilder program, Workbench bench, Consumer<Notice> notices) {
        if (!Files.isWritable(Path.of("."))) {
            File folder = bench.folder().toFile();
            program.directory(folder).environment().put("PWD", folder.toString());
            notices.accept(new Notice(
                    "folder-changed",
                    "libumad2sim must write in the current folder and cannot, so the work goes on in " + folder));
        }
    }
}
