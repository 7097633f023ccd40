package org.ibtwin.twin.internal.scenario.yaml;

import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.formats.internal.Limits;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Measures a document as its readers will see it: aliases can make a few lines huge, or endless. */
final class YamlSize {
    static final String TOO_DEEP = "lists and keys are nested more deeply than the limit of " + Limits.MAX_YAML_DEPTH
            + "; check the brackets, and that no alias lies within its own anchor";

    private final String file;
    private long chars;

    private YamlSize(String file) {
        this.file = file;
    }

    static void require(String file, Node root) {
        new YamlSize(file).add(root, 0);
    }

    private void add(Node node, int depth) {
        chars += node instanceof ScalarNode scalar
                ? Math.max(1, scalar.getValue().length())
                : 1;
        if (depth > Limits.MAX_YAML_DEPTH) {
            throw error(node, TOO_DEEP);
        }
        if (chars > Limits.MAX_YAML_BYTES) {
            throw error(
                    node,
                    "with its aliases written out, the text is longer than the limit of "
                            + Quantities.formatBytes(Limits.MAX_YAML_BYTES) + "; use fewer");
        }
        if (node instanceof SequenceNode list) {
            list.getValue().forEach(item -> add(item, depth + 1));
        } else if (node instanceof MappingNode mapping) {
            for (NodeTuple entry : mapping.getValue()) {
                add(entry.getKeyNode(), depth + 1);
                add(entry.getValueNode(), depth + 1);
            }
        }
    }

    private InputException error(Node node, String problem) {
        return InputException.at(file, Yaml.lineOf(node.getStartMark()), problem);
    }
}
