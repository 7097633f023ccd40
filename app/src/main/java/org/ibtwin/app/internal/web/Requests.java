package org.ibtwin.app.internal.web;

import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import io.javalin.http.UnsupportedMediaTypeResponse;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.NearNames;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** The parts of a request, each checked. */
public final class Requests {
    private Requests() {}

    /** Returns the body, which is strictly one JSON object, on one line. */
    public static String jsonBody(Context request) {
        String type = Objects.requireNonNullElse(request.contentType(), "");
        if (!type.toLowerCase(Locale.ROOT).startsWith(ContentType.JSON)) {
            throw new UnsupportedMediaTypeResponse("send the body with 'Content-Type: application/json'");
        }
        JsonFactory factory = new JsonFactory();
        StringWriter text = new StringWriter();
        try (JsonParser in = factory.createParser(ObjectReadContext.empty(), request.bodyAsBytes());
                JsonGenerator out = factory.createGenerator(ObjectWriteContext.empty(), text)) {
            boolean isObject = in.nextToken() == JsonToken.START_OBJECT;
            if (isObject) {
                out.copyCurrentStructureExact(in);
            }
            if (!isObject || in.nextToken() != null) {
                throw new InputException("the body must be one JSON object, such as {}");
            }
        } catch (JacksonException e) {
            throw new InputException("the body is no JSON: " + e.getOriginalMessage(), e);
        }
        return text.toString();
    }

    /** Refuses any other parameter, since a misspelt one would go unnoticed. */
    public static void allowOnly(Context request, List<String> names) {
        for (String name : request.queryParamMap().keySet()) {
            if (!names.contains(name) && !name.equals(Guards.TOKEN_PARAMETER)) {
                throw NearNames.unknown(name, "parameter", names);
            }
        }
    }

    /** An empty field of a form counts as absent. */
    public static Optional<String> optional(Context request, String name) {
        return Optional.ofNullable(request.queryParam(name)).filter(text -> !text.isBlank());
    }

    public static String required(Context request, String name) {
        return optional(request, name).orElseThrow(() -> new InputException("the parameter '" + name + "' is missing"));
    }

    /** Returns the item whose index stands in the path. */
    public static <T> T indexed(Context request, String what, List<T> items) {
        String index = request.pathParam("index");
        if (!index.matches("\\d{1,9}") || Integer.parseInt(index) >= items.size()) {
            throw new NotFoundResponse("there is no " + what + " " + index + "; give an index below " + items.size());
        }
        return items.get(Integer.parseInt(index));
    }
}
