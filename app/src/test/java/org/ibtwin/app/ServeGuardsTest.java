package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ibtwin.app.internal.web.Endpoint;
import org.ibtwin.twin.internal.job.JobParameter;
import org.ibtwin.twin.internal.scenario.Setting;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServeGuardsTest {
    private static final String TOKEN = "0123456789abcdef";

    @AutoClose
    private static Served served;

    @BeforeAll
    static void serve() {
        served = new Served(Run.EXAMPLE);
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:1, 200",
        "127.0.0.1, 200",
        "[::1]:8642, 200",
        "site.test, 403",
        "localhost.site.test, 403",
        "127.0.0.1.site.test, 403"
    })
    void onlyLoopbackNamesAreAnswered(String host, int status) throws IOException {
        assertThat(served.url().getHost()).isEqualTo("127.0.0.1");
        for (String path : List.of("/", "/api/fabric")) {
            assertThat(served.getAsHost(host, path))
                    .startsWith("HTTP/1.1 " + status)
                    .contains("Content-Security-Policy: default-src 'none'; script-src 'self';", "nosniff");
        }
    }

    @Test
    void anotherSitesPageCanOnlyLinkToOurs() {
        String own = "http://" + served.url().getAuthority();

        assertThat(served.get("/api/fabric", "Origin", own).status()).isEqualTo(200);
        assertThat(served.get("/", "Sec-Fetch-Site", "cross-site").status()).isEqualTo(200);
        for (String other : List.of("http://site.test", "null", "http://127.0.0.1:1", own + ".site.test")) {
            assertThat(served.send("POST", "/api/runs", "{}", "Origin", other).refusal(403))
                    .contains("another site");
        }
        assertThat(served.get("/api/design?hosts=8", "Sec-Fetch-Site", "same-site")
                        .refusal(403))
                .contains("another site");
    }

    @Test
    void aBodyMustBeOneSmallJsonObject() {
        assertThat(served.send("POST", "/api/runs", "{}", "Content-Type", "text/plain")
                        .refusal(415))
                .contains("application/json");
        assertThat(served.post("/api/runs", "{\"title\": \"" + "x".repeat(256 << 10) + "\"}")
                        .refusal(413))
                .contains("256 KiB");
        for (String body : List.of("", "[]", "{", "{} {}", "workloads: [&a x, *a]", "{\"title\":" + "[".repeat(9000))) {
            assertThat(served.post("/api/runs", body).refusal(400)).contains("JSON");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "/api/nodes/38, 404, below 38",
        "/api/nodes/-1, 404, no node",
        "/api/nodes/99999999999, 404, no node",
        "/api/links/colour, 404, route-load",
        "/api/links/utilisation, 404, route-load",
        "/api/runs/x, 404, no run",
        "/api/path?from=node01, 400, 'to'",
        "/api/path?from=node01&to=node99, 400, nearest names",
        "/api/path?from=node01&to=node02&size=big, 400, big",
        "/api/path?from=node01&to=node02&sise=8, 400, did you mean 'size'",
        "/api/design, 400, how many machines",
        "/api/design?hosts=2000000000, 400, hosts",
        "/api/design?hosts=8&prices=list.csv, 400, no parameter",
        "/api/design?hosts=8&from=plan, 400, no parameter",
        "/api/design?hosts=8&output=plan, 400, no parameter",
        "/api/design/pom.xml?hosts=8, 404, no file",
        "/org/ibtwin/app/Main.class, 404, not found"
    })
    void aBadRequestIsToldWhy(String path, int status, String reason) {
        assertThat(served.get(path).refusal(status)).contains(reason);
    }

    @Test
    void noKeyOfARunReadsAFile(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("file");
        List<String> templates = new ArrayList<>(List.of(
                "{'workloads': [{'workload': 'PATH'}]}",
                "{'workloads': [{'<<': {'workload': 'PATH'}}]}",
                "{JOB, 'fabric': 'PATH'}",
                "{JOB, 'partitions': 'PATH'}",
                "{JOB, 'routing': {'tables': 'PATH'}}",
                "{JOB, 'routing': {'engine': 'updn', 'roots': 'PATH'}}",
                "{JOB, 'settings': {'<<': {'profile': 'PATH'}}}"));
        Setting.ALL.forEach(setting -> templates.add("{JOB, 'settings': {'" + setting.name() + "': 'PATH'}}"));
        for (JobParameter parameter : JobParameter.values()) {
            templates.add("{'workloads': [{'workload': 'shift', '" + parameter + "': 'PATH'}]}");
        }

        for (String template : templates) {
            String body = template.replace("JOB", "'workloads': [{'workload': 'shift'}]")
                    .replace('\'', '"')
                    .replace("PATH", file.toString());
            String whileAbsent = served.post("/api/runs", body).refusal(400);
            Files.writeString(file, "not for requests\n");

            assertThat(served.post("/api/runs", body).refusal(400)).as(template).isEqualTo(whileAbsent);
            Files.delete(file);
        }
    }

    @Test
    void aTokenIsTakenAsHeaderOrFromTheUrlAndThenAsCookie(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("token"), TOKEN + "\r\n");
        try (Served guarded = new Served(Run.EXAMPLE, "--token-file", file)) {
            String cookie = "ibtwin-token-" + guarded.url().getPort() + "=" + TOKEN;

            assertThat(guarded.url()).hasQuery("token=" + TOKEN);
            assertThat(guarded.getAsHost("login1", "/?token=" + TOKEN))
                    .startsWith("HTTP/1.1 200")
                    .contains("Set-Cookie: " + cookie, "HttpOnly", "SameSite=Strict");
            assertThat(guarded.get("/api/fabric", "Cookie", cookie).status()).isEqualTo(200);
            assertThat(guarded.get("/api/fabric", "Authorization", "Bearer " + TOKEN)
                            .status())
                    .isEqualTo(200);
            for (String path : List.of("/", "/main.js", "/api/fabric", "/api/fabric?token=", "/api/fabric?token=x")) {
                assertThat(guarded.get(path, "Cookie", cookie + "0").refusal(401))
                        .contains("token");
            }
        }
    }

    @Test
    void anyAddressButLoopbackGetsATokenOfItsOwn() {
        assertThat(Endpoint.parse("9000", 1)).isEqualTo(Endpoint.loopback(9000));
        assertThat(Endpoint.parse("[::1]:9000", 1).token()).isEmpty();
        assertThat(Endpoint.parse("::1", 7).port()).isEqualTo(7);
        assertThat(Endpoint.parse("0.0.0.0", 1).token())
                .isPresent()
                .isNotEqualTo(Endpoint.parse("0.0.0.0", 1).token());
    }

    @Test
    void aPortThatIsTakenOrAWeakTokenIsBadInput(@TempDir Path folder) throws IOException {
        Path weak = Files.writeString(folder.resolve("token"), "secret\n");

        assertThat(Run.ibtwin("serve", Run.EXAMPLE, "--port", served.url().getPort())
                        .refusal())
                .contains("cannot listen", "another port");
        assertThat(Run.ibtwin("serve", Run.EXAMPLE, "--port", 70_000).refusal()).contains("65535");
        assertThat(Run.ibtwin("serve", Run.EXAMPLE, "--token-file", weak).refusal())
                .contains("token:1:");
    }
}
