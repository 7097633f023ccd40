package org.ibtwin.twin.internal.scenario.yaml;

import java.nio.file.Path;
import java.util.List;
import org.ibtwin.fabric.InputException;
import org.ibtwin.formats.internal.Limits;
import org.ibtwin.formats.internal.TextInput;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Reads a file into nodes, and constructs no object from it. */
final class YamlFile {
    private YamlFile() {}

    static Yaml read(Path file) {
        return parse(file, text(file));
    }

    static Yaml parse(Path file, String text) {
        String name = file.toString();
        try {
            LoadSettings settings = LoadSettings.builder()
                    .setSchema(new CoreSchema())
                    .setAllowNonScalarKeys(true) // They are refused later, with their line.
                    .setCodePointLimit(2 * Limits.MAX_YAML_BYTES)
                    .setMaxAliasesForCollections(Limits.MAX_YAML_ALIASES)
                    .build();
            Node root = new Compose(settings)
                    .composeString(text)
                    .orElseThrow(() -> InputException.at(name, 1, "there are only comments; start with 'version: 1'"));
            YamlSize.require(name, root);
            return new Yaml(file, "", Yaml.lineOf(root.getStartMark()), root);
        } catch (MarkedYamlEngineException e) {
            throw syntaxError(name, text.lines().toList(), e);
        } catch (ReaderException e) {
            long before = text.codePoints()
                    .limit(e.getPosition())
                    .filter(point -> point == '\n')
                    .count();
            throw InputException.at(name, (int) before + 1, "YAML allows no control character; remove it");
        } catch (YamlEngineException e) {
            throw new InputException(name + ": this is no YAML: " + e.getMessage(), e);
        } catch (StackOverflowError e) {
            throw new InputException(name + ": " + YamlSize.TOO_DEEP, e);
        }
    }

    private static String text(Path file) {
        try (TextInput input = TextInput.open(file, Limits.MAX_YAML_BYTES)) {
            return input.rest();
        }
    }

    private static InputException syntaxError(String name, List<String> lines, MarkedYamlEngineException e) {
        int number = Math.min(Yaml.lineOf(e.getProblemMark()), lines.size());
        String line = lines.get(number - 1);
        String advice = "check the indentation, brackets and quotes up to here";
        if (line.matches(" *\t.*")) {
            advice = "indent with spaces, not tabs";
        } else if (line.startsWith("---")) {
            advice = "a file holds one document, so remove this line or split the file";
        } else if (line.matches(".*\\w\\[\\d.*")
                && String.valueOf(e.getContext()).contains("flow")) {
            advice = "within { } or [ ], put a host list in quotes";
        }
        return InputException.at(name, number, "this is no YAML (" + e.getProblem() + "); " + advice);
    }
}
