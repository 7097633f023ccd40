package org.ibtwin.app;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Text;
import org.ibtwin.app.internal.page.HtmlReport;
import org.ibtwin.app.internal.page.Overview;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;

/**
 * A result, with what it takes to draw it.
 *
 * @param title what it is about
 * @param answers writes, by route, what the API would answer. Only a report calls it.
 */
record Illustrated(Report report, String title, Consumer<Json> answers) implements Report {
    static Illustrated withoutMap(Report report, String title) {
        return new Illustrated(report, title, _ -> {});
    }

    static Illustrated withMap(Report report, String title, Fabric fabric, List<Link> failed) {
        return new Illustrated(
                report,
                title,
                json -> json.object(Overview.ROUTE, Overview.of(title, fabric)::writeJson)
                        .integers(
                                "failed_links", failed.stream().map(Link::index).toList()));
    }

    void writeHtml(String kind, Path file, Console console) {
        new HtmlReport(kind, title, json -> writeRecord(json, console.notices()), answers, this::writeText).write(file);
        console.remark("wrote " + file);
    }

    @Override
    public void writeText(Text text) {
        report.writeText(text);
    }

    @Override
    public void writeJson(Json json) {
        report.writeJson(json);
    }

    @Override
    public boolean isBadNews() {
        return report.isBadNews();
    }
}
