package org.ibtwin.testkit;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The machine's own Chromium, headless. It can reach nothing but loopback, and nothing is downloaded for it. */
public final class Chromium implements AutoCloseable {
    private final ChromeDriverService service;
    private final RemoteWebDriver driver;

    public Chromium() {
        ChromeOptions options = options();
        service = new ChromeDriverService.Builder()
                .usingDriverExecutable(Programs.find("chromedriver").toFile())
                .usingAnyFreePort()
                .build();
        try {
            service.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        try {
            driver = new RemoteWebDriver(service.getUrl(), options, /* enableTracing= */ false);
        } catch (RuntimeException e) {
            service.stop();
            throw e;
        }
    }

    public RemoteWebDriver driver() {
        return driver;
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            service.stop();
        }
    }

    private static ChromeOptions options() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Programs.find("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--window-size=1400,1000",
                        "--lang=en-US",
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--disable-quic",
                        "--no-first-run",
                        "--no-proxy-server",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1");
        // Chromium refuses to start its sandbox as root, which is who runs tests in a container.
        if (new UnixSystem().getUid() == 0) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability(ChromeOptions.LOGGING_PREFS, Map.of("browser", "SEVERE"));
        return options;
    }
}
