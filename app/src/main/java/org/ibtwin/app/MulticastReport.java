package org.ibtwin.app;

import static org.ibtwin.fabric.internal.Listing.count;

import java.util.List;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.twin.internal.MulticastTree;

/** The multicast trees that were asked for, which may be none. */
record MulticastReport(List<MulticastTree> trees) implements Report {
    @Override
    public void writeText(Text text) {
        trees.forEach(tree -> writeTree(text, tree));
        if (!trees.isEmpty()) {
            text.gap().line("Multicast trees are in no table file. OpenSM builds its own as ports join.");
        }
    }

    @Override
    public void writeJson(Json json) {
        if (!trees.isEmpty()) {
            json.objects("multicast_groups", trees, MulticastReport::writeTree);
        }
    }

    private static void writeTree(Text text, MulticastTree tree) {
        text.heading(Text.format(
                "Multicast LID 0x%x joins %s through %s",
                tree.lid(),
                count(tree.members().size(), "port"),
                count(tree.entries().size(), "switch", "switches")));
        Table table = Table.withHeader("Switch", "Copies to ports");
        tree.entries()
                .forEach(entry -> table.row(
                        entry.switchNode(),
                        Listing.of(entry.ports(), entry.ports().size())));
        text.table(table);
    }

    private static void writeTree(Json json, MulticastTree tree) {
        json.put("lid", tree.lid())
                .strings("members", tree.members())
                .objects(
                        "tree",
                        tree.entries(),
                        (item, entry) ->
                                item.put("switch", entry.switchNode().name()).integers("ports", entry.ports()));
    }
}
