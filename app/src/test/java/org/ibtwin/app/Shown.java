package org.ibtwin.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.testkit.Sketch;
import tools.jackson.databind.JsonNode;

/** What the browser's tests look for. */
final class Shown {
    static final List<String> MARKUP = List.of("<script>alert(1)</script>", "\"><img src=x onerror=alert(2)>");

    private Shown() {}

    /** Returns a time of a record as the command line words it, which the page does with a Greek letter. */
    static String time(JsonNode record, String keyNs) {
        return Quantities.formatPicoseconds(Math.round(record.get(keyNs).asDouble() * 1e3))
                .replace("us", "µs");
    }

    /** Returns the dump of two switches that are named in markup, with a slow cable among those that join them. */
    static Path fabricWithMarkup(Path folder) throws IOException {
        Sketch sketch = new Sketch("4xHDR");
        List<NodeBuilder> switches =
                MARKUP.stream().map(name -> sketch.addSwitch(name, 4, 2)).toList();
        sketch.connect(switches.getFirst(), switches.getLast());
        sketch.connect(switches.getFirst(), switches.getLast(), "1xHDR");
        Path dump = Dumps.of(sketch.build(), folder);
        // Our writer avoids quotes in a description, but ibnetdiscover prints them as they are.
        return Files.writeString(dump, Files.readString(dump).replace("'>", "\">"));
    }
}
