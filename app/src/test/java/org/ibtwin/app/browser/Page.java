package org.ibtwin.app.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.TimeoutException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.support.ui.Select;
import org.openqa.selenium.support.ui.WebDriverWait;

/** A browser's tab, used as a person would: by what is visible and what it is called. Each look waits for its object. */
public final class Page {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration GLANCE = Duration.ofMillis(50);

    private final RemoteWebDriver driver;
    private final List<String> allowedErrors = new ArrayList<>();

    Page(RemoteWebDriver driver) {
        this.driver = driver;
    }

    /** Loads it afresh, even if only its fragment is new. */
    public Page open(URI address) {
        driver.get("about:blank");
        driver.get(address.toString());
        return this;
    }

    public URI address() {
        return URI.create(driver.getCurrentUrl());
    }

    /** Returns the first visible element that the CSS selector matches. */
    public WebElement find(String selector) {
        return visible(By.cssSelector(selector));
    }

    /** Returns how many elements match now, visible or not. */
    public int count(String selector) {
        return driver.findElements(By.cssSelector(selector)).size();
    }

    public String text(String selector) {
        return await(selector, () -> find(selector).getText());
    }

    /** Returns the text of each match, once there is one. */
    public List<String> texts(String selector) {
        find(selector);
        return await(
                selector,
                () -> driver.findElements(By.cssSelector(selector)).stream()
                        .map(WebElement::getText)
                        .toList());
    }

    /** Waits until a match has the words in its text, and returns the whole text. */
    public String awaitText(String selector, String words) {
        return await(
                "'" + words + "' in " + selector,
                () -> driver.findElements(By.cssSelector(selector)).stream()
                        .map(WebElement::getText)
                        .filter(text -> text.contains(words))
                        .findFirst()
                        .orElse(null));
    }

    public void awaitThat(String what, BooleanSupplier condition) {
        await(what, condition::getAsBoolean);
    }

    /** Returns the button, link or summary with these very words. */
    public WebElement control(String words) {
        return visible(By.xpath("//*[self::button or self::a or self::summary][normalize-space()=\"" + words + "\"]"));
    }

    public Page click(String words) {
        control(words).click();
        return this;
    }

    /** Returns the first input or select in a label that starts with these words. */
    public WebElement field(String label) {
        return visible(
                By.xpath("//label[starts-with(normalize-space(), \"" + label + "\")]//*[self::input or self::select]"));
    }

    public Page fill(String label, String text) {
        field(label).sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE, text);
        return this;
    }

    public Page choose(String label, String option) {
        new Select(field(label)).selectByVisibleText(option);
        return this;
    }

    /** Returns the text of the file that the link with these words would download. */
    public String fetch(String words) {
        String address = control(words).getDomProperty("href");
        try (InputStream in = URI.create(address).toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Types at whatever has the focus. */
    public Page press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
        return this;
    }

    /** Runs the body of a function in the page. If it returns a promise, that is awaited. */
    public Object script(String body, Object... arguments) {
        return driver.executeScript(body, arguments);
    }

    /** For what the methods above do not do, such as dragging. */
    public RemoteWebDriver driver() {
        return driver;
    }

    /** Lets errors with these words pass, such as the line that Chromium logs for each refused request. */
    public Page allowingError(String words) {
        allowedErrors.add(words);
        return this;
    }

    void leave() {
        driver.get("about:blank");
        assertThat(errors())
                .as("errors in the browser's console")
                .filteredOn(error -> allowedErrors.stream().noneMatch(error::contains))
                .isEmpty();
    }

    private List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    private WebElement visible(By locator) {
        return await(
                locator.toString(),
                () -> driver.findElements(locator).stream()
                        .filter(WebElement::isDisplayed)
                        .findFirst()
                        .orElse(null));
    }

    /** Looks until the answer is neither null nor false. */
    private <T> T await(String what, Supplier<T> look) {
        try {
            return new WebDriverWait(driver, PATIENCE, GLANCE)
                    .ignoring(StaleElementReferenceException.class)
                    .until(_ -> look.get());
        } catch (TimeoutException e) {
            String shown = driver.findElement(By.tagName("body")).getText();
            throw new AssertionError("Waited in vain for " + what + ". Errors: " + errors() + ". Shown:\n" + shown, e);
        }
    }
}
