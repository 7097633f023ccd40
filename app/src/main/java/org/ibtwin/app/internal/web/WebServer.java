package org.ibtwin.app.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinBindException;
import java.net.URLEncoder;
import java.util.function.Consumer;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Crashes;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.formats.internal.Limits;
import org.jspecify.annotations.Nullable;

/** A server whose every route is behind the {@link Guards}, and whose every refusal is JSON with a reason. */
public final class WebServer implements AutoCloseable {

    private final Javalin javalin;
    private final Endpoint endpoint;

    private WebServer(Javalin javalin, Endpoint endpoint) {
        this.javalin = javalin;
        this.endpoint = endpoint;
    }

    /** Listens at once. A route that throws an {@link InputException} answers 400, and bugs go to the console. */
    public static WebServer start(Endpoint endpoint, Console console, Consumer<JavalinConfig> routes) {
        Javalin javalin = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.http.maxRequestSize = Limits.MAX_REQUEST_BYTES;
            config.http.prefer405over404 = true;
            config.routes.before(new Guards(endpoint.token()));
            explainFailures(config.routes, console);
            config.router.javaLangErrorHandler((response, error) -> {
                response.setStatus(HttpStatus.INTERNAL_SERVER_ERROR.getCode());
                console.error(Crashes.explain(error, console::stackTrace));
            });
            routes.accept(config);
        });
        try {
            javalin.start(endpoint.address().getHostAddress(), endpoint.port());
        } catch (JavalinBindException e) {
            throw new InputException(
                    "cannot listen on " + endpoint.authority() + " ("
                            + rootCause(e).getMessage() + "); choose another port, or 0 for any that is free",
                    e);
        }
        return new WebServer(javalin, endpoint.withPort(javalin.port()));
    }

    /** Returns the URL of a path such as {@code /}, with the token if there is one. */
    public String url(String path) {
        return "http://" + endpoint.authority() + path
                + endpoint.token()
                        .map(token -> "?" + Guards.TOKEN_PARAMETER + "=" + URLEncoder.encode(token, UTF_8))
                        .orElse("");
    }

    @Override
    public void close() {
        javalin.stop();
    }

    private static void explainFailures(RoutesConfig routes, Console console) {
        routes.exception(
                InputException.class,
                (e, request) -> refuse(request, HttpStatus.BAD_REQUEST.getCode(), e.getMessage()));
        routes.exception(HttpResponseException.class, (e, request) -> refuse(request, e.getStatus(), reason(e)));
        routes.exception(
                Exception.class,
                (e, request) -> refuse(
                        request, HttpStatus.INTERNAL_SERVER_ERROR.getCode(), Crashes.explain(e, console::stackTrace)));
    }

    private static @Nullable String reason(HttpResponseException refusal) {
        return refusal.getStatus() == HttpStatus.CONTENT_TOO_LARGE.getCode()
                ? "a body may have " + Quantities.formatBytes(Limits.MAX_REQUEST_BYTES) + " at most"
                : refusal.getMessage();
    }

    private static void refuse(Context request, int status, @Nullable String reason) {
        Replies.json(request.status(status), json -> json.put("error", String.valueOf(reason)));
    }

    private static Throwable rootCause(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause == null ? failure : rootCause(cause);
    }
}
