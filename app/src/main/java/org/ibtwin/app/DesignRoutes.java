package org.ibtwin.app;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import io.javalin.http.TooManyRequestsResponse;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.web.Replies;
import org.ibtwin.app.internal.web.Requests;
import org.ibtwin.design.internal.SwitchModel;
import org.ibtwin.twin.internal.design.DesignFile;
import org.ibtwin.twin.internal.design.Proposal;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code /api/design}: the options of {@code design} as parameters, but for those that name files. */
final class DesignRoutes {
    private static final int MOST_AT_ONCE = 2;
    private static final List<String> GOALS = List.of("bandwidth", "max-latency");

    private final Map<String, OptionSpec> options = new LinkedHashMap<>();
    private final Semaphore places = new Semaphore(MOST_AT_ONCE);

    DesignRoutes() {
        Set<String> deciding = CommandSpec.forAnnotatedObject(new DesignWords.Options())
                .optionsMap()
                .keySet();
        CommandSpec.forAnnotatedObject(new DesignCommand()).options().stream()
                .filter(option -> deciding.contains(option.longestName()) || GOALS.contains(name(option)))
                .sorted(Comparator.comparingInt(OptionSpec::order))
                .forEach(option -> options.put(name(option), option));
    }

    void addTo(RoutesConfig routes) {
        routes.get("/api/design", this::propose);
        routes.get("/api/design/{file}", this::download);
    }

    void writeChoices(Json json, Optional<StoredDesign> served) {
        json.objects("design_options", options.values(), DesignRoutes::writeOption)
                .strings(
                        "design_files",
                        Stream.of(DesignFile.values()).map(DesignFile::fileName).toList());
        served.ifPresent(design -> json.object("design", values -> {
            for (String word : design.words().list()) {
                String[] parts = word.substring("--".length()).split("=", 2);
                values.put(parts[0], parts.length > 1 ? parts[1] : "true");
            }
        }));
    }

    private void propose(Context request) {
        Console quiet = Console.silent();
        DesignReport report = design(request, quiet);
        Replies.json(request, json -> report.writeRecord(json, quiet.notices()));
    }

    private void download(Context request) throws IOException {
        String name = request.pathParam("file");
        DesignFile file = Stream.of(DesignFile.values())
                .filter(each -> each.fileName().equals(name))
                .findFirst()
                .orElseThrow(() -> new NotFoundResponse("a design has no file " + name + "; /api/choices lists them"));
        Proposal proposal = design(request, Console.silent()).proposal();
        Replies.download(
                request,
                file.fileName(),
                out -> file.write(proposal, proposal.design().fabric(), out, _ -> {}));
    }

    private DesignReport design(Context request, Console console) {
        Requests.allowOnly(request, List.copyOf(options.keySet()));
        DesignCommand command = new DesignCommand();
        command.parse(
                "ibtwin design",
                options.keySet().stream()
                        .flatMap(name ->
                                Requests.optional(request, name).map(value -> "--" + name + "=" + value).stream())
                        .toList());
        if (!places.tryAcquire()) {
            throw new TooManyRequestsResponse(MOST_AT_ONCE + " designs are being worked out; ask again in a moment");
        }
        try {
            return command.answer(console);
        } finally {
            places.release();
        }
    }

    private static void writeOption(Json json, OptionSpec option) {
        boolean isFlag = option.arity().max() == 0;
        json.put("name", name(option))
                .put("label", isFlag ? "" : option.paramLabel())
                .put("help", String.join(" ", option.description()));
        if (option.type().isEnum()) {
            json.strings("values", List.of(option.type().getEnumConstants()));
        } else if (option.type() == SwitchModel.class) {
            json.strings(
                    "values", SwitchModel.ALL.stream().map(SwitchModel::name).toList());
        }
    }

    private static String name(OptionSpec option) {
        return option.longestName().substring("--".length());
    }
}
