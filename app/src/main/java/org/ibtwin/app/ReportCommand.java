package org.ibtwin.app;

import java.nio.file.Path;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.page.HtmlReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description =
                "Writes one web page, which needs no other file, with a map of the fabric and what is wrong with it.",
        footer = {
            "  ibtwin report examples/two-level.txt -o fabric.html",
            "  ibtwin report fabric.txt errors.txt --tables opensm-lfts.dump -o fabric.html"
        })
final class ReportCommand extends Subcommand {
    @Mixin
    ExhibitArguments files = new ExhibitArguments();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE.html",
            required = true,
            description = "The file to write.")
    Path file = Path.of("");

    @Override
    ExitStatus run(Console console) {
        try (Exhibit exhibit = files.open(console)) {
            write(exhibit, console);
        }
        console.remark("wrote " + file);
        return ExitStatus.SUCCESS;
    }

    private void write(Exhibit exhibit, Console console) {
        String title = exhibit.source().title();
        InfoReport info = new InfoReport(exhibit.source().file());
        FindingsAnswer findings = exhibit.findings();
        new HtmlReport(
                        "report",
                        title,
                        json -> info.writeRecord(json, console.notices()),
                        answers -> findings.writeAsAnswers(answers, title),
                        text -> {
                            findings.parts().forEach(part -> part.report().writeText(text.gap()));
                            info.writeText(text.gap());
                        })
                .write(file);
    }
}
