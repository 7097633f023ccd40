package org.ibtwin.app.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.interactions.Actions;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** What the map shows, read from the SVG file that its button saves. */
public final class MapPicture {
    /** Waits for the frame that is due, and takes the file instead of letting it be saved. */
    private static final String SAVE = """
            return new Promise((resolve) => requestAnimationFrame(() => {
              HTMLAnchorElement.prototype.click = () => {};
              URL.createObjectURL = (file) => (resolve(file.text()), "");
              [...document.querySelectorAll(".map button")].find((button) => button.textContent === "SVG").click();
            }));""";

    private final Page page;
    private final Document svg;

    public MapPicture(Page page) {
        this.page = page;
        page.find("canvas[data-zoom]");
        try {
            svg = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(new ByteArrayInputStream(((String) page.script(SAVE)).getBytes(UTF_8)));
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw new AssertionError("The file is no XML", e);
        }
    }

    public List<String> texts() {
        return elements("text").map(Element::getTextContent).toList();
    }

    public List<String> kindsOfElement() {
        return elements("*").map(Element::getTagName).distinct().toList();
    }

    /** Returns the lines in a colour of the theme, each as the labels nearest to its ends: {@code leaf1 spine2}. */
    public List<String> linesIn(String colour) {
        Object value = page.script("""
                const probe = document.body.appendChild(document.createElement("i"));
                probe.style.color = `var(--${arguments[0]})`;
                return getComputedStyle(probe).color;""", colour);
        int legendTop = page.find("canvas").getRect().getHeight();
        return elements("polyline")
                .filter(line -> line.getAttribute("stroke").equals(value))
                .map(line -> numbers(line.getAttribute("points")))
                .filter(points -> points[1] < legendTop)
                .map(points -> labelNear(points[0], points[1]) + " "
                        + labelNear(points[points.length - 2], points[points.length - 1]))
                .toList();
    }

    /** Clicks on the map midway between labels. With one, that is on it. */
    public void click(String... labels) {
        List<double[]> places = Stream.of(labels)
                .map(label -> elements("text")
                        .filter(text -> text.getTextContent().equals(label))
                        .findFirst()
                        .orElseThrow())
                .map(MapPicture::placeOf)
                .toList();
        Rectangle canvas = page.find("canvas").getRect();
        double x = places.stream().mapToDouble(place -> place[0]).sum() / labels.length;
        double y = places.stream().mapToDouble(place -> place[1]).sum() / labels.length;
        new Actions(page.driver())
                .moveToLocation(canvas.getX() + (int) x, canvas.getY() + (int) y)
                .click()
                .perform();
    }

    private String labelNear(double x, double y) {
        return elements("text")
                .min(Comparator.comparingDouble(text -> Math.hypot(placeOf(text)[0] - x, placeOf(text)[1] - y)))
                .orElseThrow()
                .getTextContent();
    }

    private static double[] placeOf(Element text) {
        return numbers(text.getAttribute("transform").replaceAll("translate\\((.*?)\\).*", "$1"));
    }

    private static double[] numbers(String list) {
        return Stream.of(list.split(" ")).mapToDouble(Double::parseDouble).toArray();
    }

    private Stream<Element> elements(String tag) {
        NodeList found = svg.getElementsByTagName(tag);
        return IntStream.range(0, found.getLength()).mapToObj(i -> (Element) found.item(i));
    }
}
