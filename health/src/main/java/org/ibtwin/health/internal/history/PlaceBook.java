package org.ibtwin.health.internal.history;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortRef;

/** The numbers of the ports and nodes as tools have named them. After a failed write it must be thrown away. */
final class PlaceBook {
    private final Database database;
    private final Map<Long, PortRef> refs = new HashMap<>();
    private final Map<PortRef, Long> ids = new HashMap<>();
    private final List<Cells> unsaved = new ArrayList<>();
    private long lastId;

    PlaceBook(Database database) {
        this.database = database;
    }

    /** Learns what other writers have added. */
    void refresh() {
        database.forEach(
                row -> put(row.number("id"), read(row)), "SELECT * FROM place WHERE id > ? ORDER BY id", lastId);
    }

    PortRef ref(long id) {
        return requireNonNull(refs.get(id));
    }

    Map<Long, PortRef> all() {
        return refs;
    }

    long id(NodeRef node) {
        return id(node.port(PortRef.UNNUMBERED));
    }

    long id(PortRef ref) {
        Long known = ids.get(ref);
        if (known != null) {
            return known;
        }
        put(lastId + 1, ref);
        NodeRef node = ref.node();
        unsaved.add(Cells.of(
                lastId,
                Cells.guid(node.guid()),
                Cells.guid(node.portGuid()),
                node.lid() == Lids.NONE ? null : node.lid(),
                node.description(),
                node.host(),
                node.device(),
                ref.number() == PortRef.UNNUMBERED ? null : ref.number()));
        return lastId;
    }

    void save() {
        database.insertAll("place", unsaved);
        unsaved.clear();
    }

    private void put(long id, PortRef ref) {
        refs.put(id, ref);
        ids.put(ref, id);
        lastId = id;
    }

    private static PortRef read(Row row) {
        NodeRef node = new NodeRef(
                row.guid("node_guid"),
                row.guid("port_guid"),
                row.integer("lid"),
                row.text("description"),
                row.text("host"),
                row.text("device"));
        return node.port(row.has("port") ? row.integer("port") : PortRef.UNNUMBERED);
    }
}
