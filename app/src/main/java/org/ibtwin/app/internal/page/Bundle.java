package org.ibtwin.app.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page's own scripts and styles, gathered for a file that must do without the server. */
final class Bundle {
    /** Only at the start of a line, since the types in comments are imported too. */
    private static final Pattern IMPORT =
            Pattern.compile("(?m)^((?:import|export)\\s[^\"';()=]*?\\bfrom\\s*|import\\s*)[\"']([./][^\"']*)[\"']");

    private static final Pattern STYLE_IMPORT = Pattern.compile("(?m)^@import\\s+(?:url\\()?[\"']([^\"']+)[\"']\\)?;");

    private Bundle() {}

    /** A module in a {@code data:} URL has no folder, so each goes by a bare name in the import map. */
    static String nameOf(URI module) {
        return "ibtwin" + module.getPath();
    }

    /** Returns, by name, the {@code data:} URLs of a module and of all that it needs. */
    static Map<String, String> modules(URI entry) {
        Map<String, String> urls = new TreeMap<>();
        Deque<URI> wanted = new ArrayDeque<>(List.of(entry));
        while (!wanted.isEmpty()) {
            URI module = wanted.remove();
            urls.computeIfAbsent(nameOf(module), _ -> dataUrl(withBareNames(module, wanted::add)));
        }
        return urls;
    }

    /** Returns a style sheet with those that it imports in their places. */
    static String styles(URI sheet) {
        return STYLE_IMPORT
                .matcher(text(sheet))
                .replaceAll(rule -> Matcher.quoteReplacement(styles(sheet.resolve(rule.group(1)))));
    }

    private static String withBareNames(URI module, Consumer<URI> imported) {
        return IMPORT.matcher(text(module)).replaceAll(statement -> {
            URI other = module.resolve(statement.group(2));
            imported.accept(other);
            return Matcher.quoteReplacement(statement.group(1) + '"' + nameOf(other) + '"');
        });
    }

    private static String dataUrl(String script) {
        return "data:text/javascript;base64," + Base64.getEncoder().encodeToString(script.getBytes(UTF_8));
    }

    /** Line ends are as a browser makes them, or the hash of a style sheet would not fit. */
    private static String text(URI file) {
        String resource = (file.getPath().startsWith("/webjars/") ? "/META-INF/resources" : "/web") + file.getPath();
        try (InputStream in = Objects.requireNonNull(Bundle.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
