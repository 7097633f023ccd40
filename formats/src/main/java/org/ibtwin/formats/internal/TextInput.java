package org.ibtwin.formats.internal;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.Quantities;

/**
 * The numbered lines of a text in UTF-8 or UTF-16, gzipped or not, without byte-order mark, line ends and terminal escapes. A no-break space,
 * which mail and web pages put for a plain one, is a plain one again.
 *
 * {@snippet :
 * try (TextInput input = TextInput.open(path)) {
 *     while (input.next()) {
 *         use(input.line());
 *     }
 * }
 * }
 *
 * <p>Every failure is an {@link InputException}, and so is an empty or binary file.
 */
public final class TextInput implements AutoCloseable {
    /** Reading eight bytes at a time is slower than one at a time until it is compiled in full. */
    private static final int WORTH_WORDS_BYTES = 16 << 20;

    private static final long EIGHT_SPACES = 0x2020_2020_2020_2020L;
    private static final long TOP_BITS = 0x8080_8080_8080_8080L;
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int BINARY_PROBE_BYTES = 4096;
    private static final int BYTES_PER_STRANGE_CONTROL = 32;
    private static final String TEXT_CONTROLS = "\007\b\t\n\f\r\033";
    private static final int EXCERPT_CHARS = 60;
    private static final byte ESCAPE = 0x1B;
    private static final byte NO_BREAK_SPACE_TAIL = (byte) 0xA0;
    private static final byte[] GZIP_MAGIC = {0x1F, (byte) 0x8B};
    private static final byte[] UTF_16_LITTLE_ENDIAN = {(byte) 0xFF, (byte) 0xFE};
    private static final byte[] UTF_16_BIG_ENDIAN = {(byte) 0xFE, (byte) 0xFF};
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final String name;
    private final long maxBytes;
    private final Notices notices = new Notices();
    private InputStream stream;
    private byte[] buffer = new byte[BUFFER_BYTES];
    private int filled;
    private long bytesRead;
    private boolean exhausted;
    private boolean hasByteOrderMark;
    private int nextStart;

    private byte[] lineBytes = buffer;
    private int lineStart;
    private int lineEnd;
    private boolean lineIsWhole;
    private int lineNumber;

    /** Loaded only for a long file. */
    private static final class Words {
        static final VarHandle OF_BYTES = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    }

    /** Loaded only when a line needs tidying. */
    private static final class Escapes {
        /** Colours and cursor moves, window titles, and the short forms. */
        static final Pattern ANY = Pattern.compile("\\e(?:\\[[0-?]*[ -/]*[@-~]|\\][^\\a\\e]*\\a?|[ -/]*[0-~])?");
    }

    private TextInput(InputStream stream, String name, long maxBytes) {
        this.stream = stream;
        this.name = name;
        this.maxBytes = maxBytes;
    }

    public static TextInput open(Path path) {
        return open(path, Limits.MAX_FILE_BYTES);
    }

    public static TextInput open(Path path, long maxBytes) {
        if (Files.isDirectory(path)) {
            throw new InputException(path + ": is a folder; name a file in it");
        }
        try {
            if (Files.size(path) > maxBytes) {
                throw tooLong(path.toString(), maxBytes);
            }
            return new TextInput(Files.newInputStream(path), path.toString(), maxBytes);
        } catch (NoSuchFileException e) {
            throw new InputException(path + ": no such file; check the path", e);
        } catch (AccessDeniedException e) {
            throw new InputException(path + ": you may not read this file; check its permissions", e);
        } catch (IOException e) {
            throw new InputException(path + ": cannot be opened: " + e.getMessage(), e);
        }
    }

    /** Reads a stream, which {@link #close()} closes. Messages call it {@code name}. */
    public static TextInput of(InputStream stream, String name) {
        return new TextInput(stream, name, Limits.MAX_FILE_BYTES);
    }

    /** Moves to the next line, and tells whether there is one. */
    public boolean next() {
        if (bytesRead == 0) {
            begin();
        }
        while (!findLine()) {
            if (exhausted) {
                return false;
            }
            refill();
        }
        if (lineNumber == Integer.MAX_VALUE) {
            throw error("the file has too many lines");
        }
        lineNumber++;
        return true;
    }

    public String line() {
        return new String(lineBytes, lineStart, lineEnd - lineStart, StandardCharsets.UTF_8);
    }

    /** Returns all further lines as one text, with a line feed after each. */
    public String rest() {
        StringBuilder text = new StringBuilder();
        while (next()) {
            text.append(line()).append('\n');
        }
        return text.toString();
    }

    /** Returns a cursor at the start of the line. It is valid until {@link #next()}. */
    public LineCursor cursor() {
        return new LineCursor(lineBytes, lineStart, lineEnd, lineIsWhole);
    }

    /** Tells whether the line had its line end. Only the last one can lack it. */
    public boolean isLineWhole() {
        return lineIsWhole;
    }

    /** Returns the start of the line, fit for a message. */
    public String excerpt() {
        String text = line().strip().replaceAll("[\\p{Cc}\\p{Cf}\\s]+", " ");
        return text.length() <= EXCERPT_CHARS ? text : text.substring(0, EXCERPT_CHARS) + "...";
    }

    /** Counts from 1. */
    public int lineNumber() {
        return lineNumber;
    }

    public String name() {
        return name;
    }

    /** Returns {@code file:line} for the current line. */
    public String place() {
        return place(Math.max(lineNumber, 1));
    }

    public String place(int line) {
        return name + ":" + line;
    }

    /** Blames the current line. */
    public InputException error(String problem) {
        return new InputException(place() + ": " + problem);
    }

    boolean hasByteOrderMark() {
        return hasByteOrderMark;
    }

    /** Returns the notices about this file. Readers add theirs, and hand all on with their result. */
    public Notices notices() {
        return notices;
    }

    public void noteCutOff(int line) {
        notices.add("cut-off", place(line), "the file is cut off here, so all that followed is missing");
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private void begin() {
        try {
            if (startsWith(GZIP_MAGIC)) {
                stream = new GzipStream(stream, name);
            }
            if (startsWith(UTF_16_LITTLE_ENDIAN) || startsWith(UTF_16_BIG_ENDIAN)) {
                stream = new Utf16Stream(stream);
            }
        } catch (EOFException e) {
            throw error("the file is cut off inside its gzip header; copy it again");
        } catch (IOException e) {
            throw unreadable(e);
        }
        while (filled < BINARY_PROBE_BYTES && !exhausted) {
            refill();
        }
        if (Arrays.equals(buffer, 0, BYTE_ORDER_MARK.length, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length)) {
            nextStart = BYTE_ORDER_MARK.length;
            hasByteOrderMark = true;
        }
        if (nextStart >= filled) {
            throw error("the file is empty; check that the command which wrote it succeeded");
        }
        if (looksBinary()) {
            throw error(
                    "this is binary data, not text; unpack it first (only gzip is read as it is), or save it as UTF-8");
        }
    }

    private boolean startsWith(byte[] magic) throws IOException {
        PushbackInputStream peekable = new PushbackInputStream(stream, magic.length);
        stream = peekable;
        byte[] start = peekable.readNBytes(magic.length);
        peekable.unread(start);
        return Arrays.equals(start, magic);
    }

    /** A stray NUL should cost only its line. Binary data has several percent of control codes that no text uses. */
    private boolean looksBinary() {
        int probed = Math.min(filled, BINARY_PROBE_BYTES);
        int strange = 0;
        for (int at = 0; at < probed; at++) {
            strange += buffer[at] >= 0 && buffer[at] < ' ' && TEXT_CONTROLS.indexOf(buffer[at]) < 0 ? 1 : 0;
        }
        return strange * BYTES_PER_STRANGE_CONTROL > probed;
    }

    /** Marks the line at {@code nextStart}, unless more bytes are needed to tell where it ends. */
    private boolean findLine() {
        boolean untidy = false;
        int end = nextUnusual(nextStart);
        while (end < filled && buffer[end] != '\n' && buffer[end] != '\r') {
            untidy |= buffer[end] == ESCAPE || buffer[end] == NO_BREAK_SPACE_TAIL;
            end = nextUnusual(end + 1);
        }
        int feed = end;
        while (feed < filled && buffer[feed] == '\r') {
            feed++;
        }
        if (nextStart == filled || (feed == filled && !exhausted)) {
            return false;
        }
        lineBytes = buffer;
        lineStart = nextStart;
        lineEnd = end;
        lineIsWhole = end < filled;
        // Terminal logs put any number of CRs before the LF. A CR with no LF ends a line too.
        nextStart = feed < filled && buffer[feed] == '\n' ? feed + 1 : Math.min(end + 1, filled);
        if (untidy) {
            tidy();
        }
        return true;
    }

    /** Passes over printable ASCII. Bytes from 0x80 up are negative. */
    private int nextUnusual(int from) {
        int at = from;
        // Eight at a time: a byte below a space borrows, and so gets its top bit set.
        for (; bytesRead > WORTH_WORDS_BYTES && at <= filled - Long.BYTES; at += Long.BYTES) {
            long word = (long) Words.OF_BYTES.get(buffer, at);
            long unusual = (word | (word - EIGHT_SPACES)) & TOP_BITS;
            if (unusual != 0) {
                return at + Long.numberOfTrailingZeros(unusual) / Byte.SIZE;
            }
        }
        while (at < filled && buffer[at] >= ' ') {
            at++;
        }
        return at;
    }

    private void tidy() {
        lineBytes = Escapes.ANY
                .matcher(line())
                .replaceAll("")
                .replace('\u00a0', ' ')
                .getBytes(StandardCharsets.UTF_8);
        lineStart = 0;
        lineEnd = lineBytes.length;
    }

    private void refill() {
        filled -= nextStart;
        System.arraycopy(buffer, nextStart, buffer, 0, filled);
        nextStart = 0;
        if (filled == buffer.length) {
            if (filled >= Limits.MAX_LINE_BYTES) {
                throw InputException.at(
                        name, lineNumber + 1, "the line is longer than the limit of " + (filled >> 20) + " MiB");
            }
            buffer = Arrays.copyOf(buffer, 2 * filled);
        }
        int count = read();
        exhausted = count < 0;
        filled += Math.max(count, 0);
        bytesRead += Math.max(count, 0);
        if (bytesRead > maxBytes) {
            throw tooLong(name, maxBytes);
        }
    }

    private int read() {
        try {
            return stream.read(buffer, filled, buffer.length - filled);
        } catch (EOFException e) {
            notices.add("cut-off", name, "the gzip data is cut off, so the end of the text is missing");
            return -1;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static InputException tooLong(String name, long maxBytes) {
        return new InputException(name + ": the text is longer than the limit of " + Quantities.formatBytes(maxBytes)
                + "; check that this is the right file");
    }

    private InputException unreadable(IOException cause) {
        return new InputException(place() + ": cannot be read (" + cause.getMessage() + "); copy it again", cause);
    }
}
