package org.ibtwin.app;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Crashes;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.InputException;

/** The {@code ibtwin} command. */
public final class Main {
    @FunctionalInterface
    interface Invocation {
        ExitStatus run() throws IOException;
    }

    private Main() {}

    public static void main(String[] args) {
        HeadStart.begin(List.of(args));
        ExitStatus status = run(Console.ofProcess(), args);
        // System.exit looks for a logger in the whole jar, which a short run would feel.
        if (status.code() != 0 || wouldBeKeptAlive()) {
            System.exit(status.code());
        }
    }

    /** Tells whether a thread besides this one is no daemon. */
    static boolean wouldBeKeptAlive() {
        Thread[] threads = new Thread[2 * Thread.activeCount()]; // More may start meanwhile.
        return Arrays.stream(threads, 0, Thread.enumerate(threads))
                        .filter(thread -> !thread.isDaemon())
                        .count()
                > 1;
    }

    static ExitStatus run(Console console, String... args) {
        return guarded(console, () -> dispatch(console, List.of(args)));
    }

    /** Runs one command line, and turns each way to fail into a message and a status. */
    static ExitStatus guarded(Console console, Invocation invocation) {
        try {
            ExitStatus status = invocation.run();
            console.out().flush();
            return status;
        } catch (InputException e) {
            console.error(String.valueOf(e.getMessage()));
            return ExitStatus.BAD_INPUT;
        } catch (IOException e) {
            return outputFailed(console, e);
        } catch (UncheckedIOException e) {
            return outputFailed(console, Objects.requireNonNull(e.getCause()));
        } catch (RuntimeException | Error e) {
            return crashed(console, e);
        }
    }

    private static ExitStatus dispatch(Console console, List<String> args) throws IOException {
        if (args.isEmpty()) {
            throw new InputException("name a command: " + Commands.names() + "; see 'ibtwin --help'");
        }
        List<String> rest = args.subList(1, args.size());
        Text text = new Text(console.out(), console.outDevice());
        switch (args.getFirst()) {
            case "-V", "--version" -> text.line("ibtwin " + version());
            case "-h", "--help", "help" -> {
                if (!rest.isEmpty() && !rest.getFirst().startsWith("-")) {
                    return Commands.named(rest.getFirst()).run(console, List.of("--help"));
                }
                Commands.writeOverview(text);
            }
            default -> {
                return Commands.named(args.getFirst()).run(console, rest);
            }
        }
        return ExitStatus.SUCCESS;
    }

    static String version() {
        return Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)");
    }

    private static ExitStatus outputFailed(Console console, IOException cause) {
        // The JDK tells the reason only in words. The launcher makes sure that they are English.
        if ("Broken pipe".equals(cause.getMessage())) {
            return ExitStatus.CLOSED_PIPE;
        }
        console.error("cannot write the result: " + cause.getMessage());
        return ExitStatus.BAD_INPUT;
    }

    private static ExitStatus crashed(Console console, Throwable failure) {
        Optional<String> advice = Crashes.outOfMemory(failure);
        if (advice.isPresent()) {
            console.error(advice.get());
            return ExitStatus.BAD_INPUT;
        }
        console.error("this is a bug in ibtwin " + version() + "; please report it with the command and what follows");
        console.stackTrace(failure);
        return ExitStatus.BUG;
    }
}
