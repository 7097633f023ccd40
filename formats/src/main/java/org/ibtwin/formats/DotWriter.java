package org.ibtwin.formats;

import java.io.IOException;
import java.io.Writer;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Shape;

/** Writes a fabric as a Graphviz graph, with an edge for each cable. {@code dot} draws a tree with its spines on top. */
public final class DotWriter {
    private DotWriter() {}

    /** Writes and flushes. */
    public static void write(Fabric fabric, Writer out) throws IOException {
        Shape shape = Shape.of(fabric);
        out.write("graph fabric {\n  ranksep=2;\n");
        for (Node node : fabric.nodes()) {
            out.write("  " + id(node) + " [label=" + quoted(node.name()) + ", shape=" + outline(node) + "];\n");
        }
        for (Link link : fabric.links()) {
            Node a = link.a().node();
            Node b = link.b().node();
            // dot puts the first end of an edge above the second.
            String ends = shape.level(a) >= shape.level(b) ? id(a) + " -- " + id(b) : id(b) + " -- " + id(a);
            out.write("  " + ends + " [tooltip=" + quoted(link + ", " + link.rate()) + "];\n");
        }
        out.write("}\n");
        out.flush();
    }

    /** Neither names nor GUIDs need be unique. */
    private static String id(Node node) {
        return "n" + node.index();
    }

    private static String outline(Node node) {
        return switch (node.kind()) {
            case SWITCH -> "box";
            case ADAPTER -> "ellipse";
            case AGGREGATION_NODE -> "point";
            case ROUTER -> "diamond";
        };
    }

    /** Graphviz expands backslash escapes and HTML entities even between quotes. */
    private static String quoted(String text) {
        String plain = Descriptions.printable(text).replace("&", "&amp;");
        return "\"" + plain.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }
}
