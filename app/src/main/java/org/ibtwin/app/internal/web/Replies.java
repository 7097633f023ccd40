package org.ibtwin.app.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.function.Consumer;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.OutputFiles.Content;

/** The kinds of answer. Each is made whole before any of it is sent, so that a failure can still be told. */
public final class Replies {
    private Replies() {}

    public static void json(Context request, Consumer<Json> members) {
        json(request, Json.compact(members));
    }

    public static void json(Context request, String text) {
        request.contentType(ContentType.JSON).result(text);
    }

    /** Has a browser save the text, and never show or run it. */
    public static void download(Context request, String fileName, Content<Writer> content) throws IOException {
        StringWriter text = new StringWriter();
        content.writeTo(text);
        request.contentType("text/plain; charset=utf-8")
                .header(Header.CONTENT_DISPOSITION, "attachment; filename=\"" + fileName + "\"")
                .result(text.toString().getBytes(UTF_8));
    }
}
