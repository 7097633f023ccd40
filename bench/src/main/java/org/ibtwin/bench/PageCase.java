package org.ibtwin.bench;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.ibtwin.testkit.Chromium;
import org.ibtwin.testkit.Corpus;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Selene's map in headless Chromium without a GPU, on the first visit to a server that has just started. */
record PageCase(Path launcher) {
    /** Returns the milliseconds since the page was asked for, once the frame is done in which a selector matches. */
    private static final String AWAIT = """
            const frame = () => new Promise(requestAnimationFrame);
            while (!document.querySelector(arguments[0])) await frame();
            await frame();
            return performance.now();""";

    /** Zooms in by some steps, pans to and fro, and returns the milliseconds from each frame to the next. */
    private static final String PAN = """
            const canvas = document.querySelector("canvas");
            const press = (key) => canvas.dispatchEvent(new KeyboardEvent("keydown", { key }));
            const frame = () => new Promise(requestAnimationFrame).then(() => performance.now());
            ["0", ..."+".repeat(arguments[0])].forEach(press);
            await frame();
            const times = [await frame()];
            for (let i = 0; i < 40; i++) {
              press(i % 4 < 2 ? "ArrowLeft" : "ArrowRight");
              times.push(await frame());
            }
            return times.slice(1).map((time, i) => time - times[i]);""";

    /** From the whole fabric to where hosts have their names. */
    private static final List<Integer> ZOOM_STEPS = List.of(1, 3, 5, 7, 9);

    void run() throws IOException, InterruptedException {
        String fabric = Corpus.file("ibnetdiscover/selene-compute-hdr.txt").toString();
        try (Chromium chromium = new Chromium()) {
            Process server = new ProcessBuilder(launcher.toString(), "serve", fabric, "--port", "0")
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            try (BufferedReader printed = server.inputReader()) {
                measure(chromium.driver(), printed.readLine());
            } finally {
                server.destroy();
                server.waitFor();
            }
        }
    }

    private static void measure(RemoteWebDriver driver, String url) {
        driver.manage().timeouts().scriptTimeout(Duration.ofMinutes(2));
        driver.get(url);
        double drawnMs = await(driver, "canvas[data-zoom]");
        double colouredMs = await(driver, ".legend svg");
        Row.print("Selene's map, drawn after opening the page", new Timing(drawnMs / 1e3, 0).toString());
        Row.print("Selene's map, coloured by health", new Timing(colouredMs / 1e3, 0).toString());

        List<Double> framesMs = new ArrayList<>();
        for (int steps : ZOOM_STEPS) {
            ((List<?>) requireNonNull(driver.executeScript(PAN, steps)))
                    .forEach(ms -> framesMs.add(((Number) ms).doubleValue()));
        }
        framesMs.sort(null);
        Row.print(
                "A frame of panning Selene's map, at five zooms",
                String.format(
                        Locale.ROOT,
                        "median %.0f ms, 95th percentile %.0f ms",
                        framesMs.get(framesMs.size() / 2),
                        framesMs.get(framesMs.size() * 95 / 100)));
    }

    private static double await(RemoteWebDriver driver, String selector) {
        return ((Number) requireNonNull(driver.executeScript(AWAIT, selector))).doubleValue();
    }
}
