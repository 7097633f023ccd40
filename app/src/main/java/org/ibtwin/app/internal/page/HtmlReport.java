package org.ibtwin.app.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.Base64;
import java.util.function.Consumer;
import org.ibtwin.app.internal.Device;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.OutputFiles;
import org.ibtwin.app.internal.Text;
import org.ibtwin.twin.internal.Digests;

/**
 * One HTML file that needs nothing else, and may fetch nothing. The page's own scripts draw it.
 *
 * @param kind the command, which tells the scripts what the result is
 * @param result the command's record
 * @param answers by route, what the API would answer
 * @param text the result for a reader who has no scripts, such as a mail program
 */
public record HtmlReport(
        String kind, String title, Consumer<Json> result, Consumer<Json> answers, Consumer<Text> text) {
    private static final int VERSION = 1;
    private static final URI SCRIPT = URI.create("/report/main.js");
    private static final URI STYLES = URI.create("/report/report.css");

    public void write(Path file) {
        try (OutputFiles files = new OutputFiles()) {
            files.writeText(file, out -> out.write(html()));
            files.commit();
        }
    }

    public String html() {
        String styles = Bundle.styles(STYLES);
        String importMap = Json.compact(
                json -> json.object("imports", urls -> Bundle.modules(SCRIPT).forEach(urls::put)));
        String start = "import \"" + Bundle.nameOf(SCRIPT) + "\";";
        String policy = "default-src 'none'; script-src data: " + allowing(importMap) + " " + allowing(start)
                + "; style-src " + allowing(styles) + "; img-src data: blob:; base-uri 'none'; form-action 'none'";
        return """
                <!doctype html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta http-equiv="Content-Security-Policy" content="%s">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <title>%s - ibtwin %s</title>
                <link rel="icon" href="data:,">
                <style>%s</style>
                </head>
                <body>
                <noscript><pre>%s</pre></noscript>
                <script type="application/json" id="report-data">%s</script>
                <script type="importmap">%s</script>
                <script type="module">%s</script>
                </body>
                </html>
                """.formatted(policy, escaped(title), kind, styles, escaped(plainText()), data(), importMap, start);
    }

    /** Only a {@code <} can end a script element early or late, and JSON has one only within a string. */
    private String data() {
        return Json.compact(json -> json.put("version", VERSION)
                        .put("kind", kind)
                        .put("title", title)
                        .object("result", result)
                        .object("answers", answers))
                .replace("<", "\\u003c");
    }

    private String plainText() {
        StringWriter out = new StringWriter();
        text.accept(new Text(out, Device.FILE));
        return out.toString();
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    private static String allowing(String inline) {
        return "'sha256-" + Base64.getEncoder().encodeToString(Digests.sha256(inline.getBytes(UTF_8))) + "'";
    }
}
