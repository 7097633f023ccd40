package org.ibtwin.app.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.ibtwin.fabric.Notice;

/** The three streams of one run. Results go to standard output, all else to standard error, both in UTF-8. */
public final class Console {
    private final InputStream in;
    private final Writer out;
    private final PrintWriter err;
    private final Device outDevice;
    private final Device errDevice;
    private final List<Notice> notices = new ArrayList<>();

    public Console(InputStream in, OutputStream out, Device outDevice, OutputStream err, Device errDevice) {
        this.in = in;
        this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        this.err = new PrintWriter(err, true, UTF_8);
        this.outDevice = outDevice;
        this.errDevice = errDevice;
    }

    /** Returns the process's own streams. {@code System.out} would hide a full disk or a closed pipe. */
    public static Console ofProcess() {
        return new Console(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                Device.of(Boolean.getBoolean("ibtwin.terminal.out"), System.getenv()),
                new FileOutputStream(FileDescriptor.err),
                Device.of(Boolean.getBoolean("ibtwin.terminal.err"), System.getenv()));
    }

    /** Returns one that only keeps the notices. */
    public static Console silent() {
        return silent(InputStream.nullInputStream());
    }

    public static Console silent(InputStream in) {
        OutputStream nowhere = OutputStream.nullOutputStream();
        return new Console(in, nowhere, Device.FILE, nowhere, Device.FILE);
    }

    public InputStream in() {
        return in;
    }

    /** Returns standard output as it is, for a format that does its own escaping. */
    public Writer out() {
        return out;
    }

    public Device outDevice() {
        return outDevice;
    }

    /** Tells the user at once, and keeps the notices for the JSON. */
    public synchronized void notices(List<Notice> more) {
        for (Notice notice : more) {
            tell(Style.WARNING, notice.isWarning() ? "warning" : "note", notice.message());
        }
        notices.addAll(more);
    }

    public synchronized List<Notice> notices() {
        return List.copyOf(notices);
    }

    /** Says something that is neither a result nor a warning. */
    public void remark(String line) {
        err.print(Text.harmless(line) + "\n");
        err.flush();
    }

    public void error(String message) {
        tell(Style.BAD, "error", message);
    }

    public void stackTrace(Throwable bug) {
        bug.printStackTrace(err);
    }

    /** Starts to show how far a task has come. Close it before anything else is printed. */
    public Progress progress(String task) {
        return new Progress(task, errDevice == Device.FILE ? Writer.nullWriter() : err, System::nanoTime);
    }

    private void tell(Style style, String kind, String message) {
        err.print("ibtwin: " + errDevice.paint(style, kind + ":") + " " + Text.harmless(message) + "\n");
        err.flush();
    }
}
