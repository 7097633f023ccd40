package org.ibtwin.app.internal.page;

import java.util.List;
import org.ibtwin.app.internal.Json;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Notice;

/**
 * The answer to {@code /api/fabric}: the fabric, and what else can be asked about it.
 *
 * @param source what was opened: {@code fabric}, {@code scenario}, {@code history} or {@code design}
 */
public record Overview(
        String title,
        String source,
        Fabric fabric,
        List<LinkMeasure> measures,
        boolean hasHistory,
        List<Notice> notices) {
    public static final String ROUTE = "/api/fabric";

    /** Is for a report that colours no links but by its own data. */
    public static Overview of(String title, Fabric fabric) {
        return new Overview(title, "fabric", fabric, List.of(), false, List.of());
    }

    public void writeJson(Json json) {
        json.put("title", title)
                .put("source", source)
                .strings("measures", measures)
                .put("has_history", hasHistory);
        new FabricAnswer(fabric).writeJson(json);
        json.notices(notices);
    }
}
