package org.ibtwin.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A {@link Site}, asked as a program would ask it. */
final class Served implements AutoCloseable {
    /** A status, and the text or JSON that came with it. */
    record Answer(int status, String text) {
        JsonNode json() {
            assertThat(status).as(text).isIn(200, 202);
            return JsonMapper.shared().readTree(text);
        }

        String refusal(int expected) {
            assertThat(status).as(text).isEqualTo(expected);
            return JsonMapper.shared().readTree(text).get("error").asString();
        }
    }

    private final HttpClient client = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    private final Site site;

    Served(Object... args) {
        site = new Site(args);
    }

    URI url() {
        return site.url();
    }

    Answer get(String path, String... headers) {
        return send("GET", path, "", headers);
    }

    Answer post(String path, String json) {
        return send("POST", path, json, "Content-Type", "application/json");
    }

    Answer send(String method, String path, String body, String... headers) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(site.at(path)).method(method, HttpRequest.BodyPublishers.ofString(body));
        HttpResponse<String> response = client.sendAsync(
                        (headers.length == 0 ? request : request.headers(headers)).build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
        return new Answer(response.statusCode(), response.body());
    }

    /** Returns the whole response, to a request with a Host that Java's client would not send. */
    String getAsHost(String host, String path) throws IOException {
        try (Socket socket = new Socket(url().getHost(), url().getPort())) {
            socket.getOutputStream()
                    .write(("GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    /** Starts a run, and returns it once it has ended. */
    JsonNode run(String request) throws InterruptedException {
        JsonNode run = post("/api/runs", request).json();
        while (run.get("state").asString().equals("running")) {
            Thread.sleep(10);
            run = get("/api/runs/" + run.get("id")).json();
        }
        return run;
    }

    /** Fails if the server met a bug. */
    @Override
    public void close() {
        client.close();
        site.close();
        assertThat(site.printed()).doesNotContain("\tat ");
    }
}
