package org.ibtwin.formats.internal;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ibtwin.fabric.InputException;

/** Reads a list of prices as a spreadsheet of any locale saves it. A bill of materials with its prices filled in is one. */
public final class PriceListReader {
    private static final Pattern PRICE = Pattern.compile("(?i)pric|cost|preis|prix|precio|prezzo|prijs");
    private static final Pattern OF_ONE = Pattern.compile("(?i)unit|each|einzel|stück");
    private static final Pattern NO_PRICE_OF_ONE = Pattern.compile("(?i)total|extended|relative|gesamt");
    private static final Pattern CURRENCY_IN_HEADING =
            Pattern.compile("\\p{Sc}|(?<![A-Za-z])(?!PER|NET)[A-Z]{3}(?![A-Za-z])");
    private static final Pattern NOT_KNOWN =
            Pattern.compile("(?i)\\p{Sc}?\\h*+[-–—?]*+\\h*+\\p{Sc}?|#?n/?a|tb[dac]|unknown");

    private final TextInput input;
    private final List<String> lines = new ArrayList<>();
    private String currency = "";

    private record Heading(int line, char separator, List<String> cells, int priceColumn) {}

    /** A row whose price is still text. */
    private record Entry(int line, List<String> names, String price, boolean hasExtraCells) {}

    private PriceListReader(TextInput input) {
        this.input = input;
    }

    public static PriceList read(Path path) {
        try (TextInput input = TextInput.open(path, Limits.MAX_HELD_BYTES)) {
            return new PriceListReader(input).read();
        }
    }

    private PriceList read() {
        while (input.next()) {
            lines.add(input.line());
        }
        Heading heading = findHeading();
        currency = CURRENCY_IN_HEADING
                .matcher(heading.cells().get(heading.priceColumn()))
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElse("");
        List<Entry> entries = entries(heading);
        List<Character> marks = entries.stream()
                .flatMap(entry -> Amount.parse(entry.price()).stream())
                .map(Amount::marks)
                .filter(possible -> possible.size() == 1)
                .map(List::getFirst)
                .distinct()
                .toList();
        List<PriceList.Row> rows =
                entries.stream().map(entry -> row(entry, marks)).toList();
        return new PriceList(input.name(), currency, rows, input.notices().toList());
    }

    /** A title may speak of prices too, but it has only one cell. Of several, the last before any price counts. */
    private Heading findHeading() {
        Optional<Heading> found = Optional.empty();
        for (int index = 0; index < Math.min(lines.size(), Csv.MAX_TITLE_LINES); index++) {
            if (found.isPresent() && hasPrice(lines.get(index), found.get())) {
                break;
            }
            Optional<Heading> above = found;
            found = headingAt(index).or(() -> above);
        }
        return found.orElseThrow(() -> InputException.at(
                input.name(), 1, "no heading names a column of prices; start with a row such as item,unit_price"));
    }

    private static boolean hasPrice(String line, Heading heading) {
        return Amount.parse(cell(Csv.firstRow(line, heading.separator()), heading.priceColumn()))
                .isPresent();
    }

    /** A comma is the last choice, since it may stand within a heading that is separated otherwise. */
    private Optional<Heading> headingAt(int index) {
        for (char separator : Csv.SEPARATORS.reversed()) {
            List<String> cells = Csv.firstRow(lines.get(index), separator);
            List<Integer> prices = IntStream.range(0, cells.size())
                    .filter(i -> PRICE.matcher(cells.get(i)).find())
                    .filter(i -> !NO_PRICE_OF_ONE.matcher(cells.get(i)).find())
                    .boxed()
                    .toList();
            if (!prices.isEmpty()
                    && cells.stream().filter(cell -> !cell.isEmpty()).count() > 1) {
                return Optional.of(new Heading(index + 1, separator, cells, priceOfOne(prices, cells, index + 1)));
            }
        }
        return Optional.empty();
    }

    private int priceOfOne(List<Integer> columns, List<String> cells, int line) {
        List<Integer> clear = columns.size() == 1
                ? columns
                : columns.stream()
                        .filter(i -> OF_ONE.matcher(cells.get(i)).find())
                        .toList();
        if (clear.size() != 1) {
            throw InputException.at(
                    input.name(),
                    line,
                    "several columns hold prices: "
                            + columns.stream().map(cells::get).toList() + "; call only the one to use unit_price");
        }
        return clear.getFirst();
    }

    private List<Entry> entries(Heading heading) {
        List<Entry> entries = new ArrayList<>();
        int line = heading.line();
        try {
            String text = String.join("\n", lines.subList(heading.line(), lines.size()));
            for (CsvRecord record : Csv.rows(text, heading.separator())) {
                line = heading.line() + (int) record.getStartingLineNumber();
                List<String> cells = Csv.cells(record);
                entries.add(new Entry(
                        line,
                        cells.stream().map(PriceList::key).toList(),
                        cell(cells, heading.priceColumn()),
                        cells.stream().skip(heading.cells().size()).anyMatch(cell -> !cell.isEmpty())));
            }
        } catch (CsvParseException e) {
            throw new InputException(input.place(line + 1) + ": the quotes do not pair up; close them", e);
        }
        return entries;
    }

    private PriceList.Row row(Entry entry, List<Character> marksOfFile) {
        try {
            return new PriceList.Row(entry.line(), entry.names(), price(entry, marksOfFile), "");
        } catch (InputException e) {
            return new PriceList.Row(entry.line(), entry.names(), Optional.empty(), String.valueOf(e.getMessage()));
        }
    }

    private Optional<BigDecimal> price(Entry entry, List<Character> marksOfFile) {
        if (entry.hasExtraCells()) {
            throw new InputException("the row has more cells than the heading; put a price with a comma in quotes");
        }
        if (NOT_KNOWN.matcher(entry.price()).matches()) {
            return Optional.empty();
        }
        Amount amount = Amount.parse(entry.price())
                .orElseThrow(() -> new InputException("'" + entry.price() + "' is no price; " + advice(entry.price())));
        if (currency.isEmpty()) {
            currency = amount.currency();
        } else if (!amount.currency().isEmpty() && !Amount.isSameCurrency(currency, amount.currency())) {
            throw new InputException(
                    "this price is in " + amount.currency() + ", and others in " + currency + "; convert it");
        }
        return Optional.of(value(amount, marksOfFile, entry));
    }

    /** Whether {@code 1,250} has decimals is told by the other prices. If none has any, neither has this. */
    private BigDecimal value(Amount amount, List<Character> marksOfFile, Entry entry) {
        List<BigDecimal> readings = amount.marks().stream()
                .flatMap(mark -> amount.value(mark).stream())
                .distinct()
                .sorted()
                .toList();
        if (readings.size() == 1) {
            return readings.getFirst();
        }
        BigDecimal thousands = readings.getLast();
        if (marksOfFile.isEmpty()) {
            String problem = "a mark before three digits was taken to separate thousands";
            input.notices().add("thousands-assumed", input.place(entry.line()), problem, entry.price());
            return thousands;
        }
        if (marksOfFile.size() > 1) {
            throw new InputException("'" + entry.price() + "' could be " + readings.getFirst() + " or " + thousands
                    + ", since the list has both decimal marks; write it without a separator of thousands");
        }
        return amount.value(marksOfFile.getFirst()).orElseThrow();
    }

    private static String cell(List<String> cells, int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    /** Excel's plain CSV has the euro and pound signs in a code page of Windows. */
    private static String advice(String price) {
        return price.contains("\uFFFD")
                ? "the file is not in UTF-8, so save it as \"CSV UTF-8\""
                : "write one such as 1250.00, or leave the cell empty";
    }
}
