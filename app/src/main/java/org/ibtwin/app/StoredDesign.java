package org.ibtwin.app;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibtwin.design.internal.Design;
import org.ibtwin.fabric.InputException;
import org.ibtwin.formats.internal.Limits;
import org.ibtwin.formats.internal.TextInput;
import org.ibtwin.twin.internal.design.DesignFile;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Reads back from {@code design.json} what it takes to make the design again. The figures in it are only results. */
final class StoredDesign {
    static final String FILE_NAME = DesignFile.RECORD_NAME;

    /** Of the JSON and the files beside it. It must rise when the same arguments come to give other cables. */
    static final int VERSION = 1;

    private static final String ADVICE = "; give --from a folder that 'ibtwin design -o' wrote";

    private final Path file;
    private final List<String> arguments = new ArrayList<>();
    private final Map<String, String> digestsByFile = new HashMap<>();
    private Optional<Path> priceList = Optional.empty();
    private boolean hasVersion;

    private StoredDesign(Path file) {
        this.file = file;
    }

    /** Takes the folder, or the file itself. */
    static StoredDesign read(Path place) {
        StoredDesign stored = new StoredDesign(Files.isDirectory(place) ? place.resolve(FILE_NAME) : place);
        try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), stored.text())) {
            stored.readMembers(json);
        } catch (JacksonException e) {
            int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
            throw InputException.at(
                    stored.file.toString(), line, "this is no stored design, or a damaged one" + ADVICE);
        }
        if (!stored.hasVersion || stored.arguments.isEmpty()) {
            throw new InputException(stored.file + ": has no design's \"version\" and \"arguments\"" + ADVICE);
        }
        return stored;
    }

    Path file() {
        return file;
    }

    DesignWords words() {
        try {
            return DesignWords.parse(arguments);
        } catch (InputException e) {
            throw badArguments(e);
        }
    }

    Design design() {
        DesignWords words = words();
        try {
            return Design.of(words.requirements());
        } catch (InputException e) {
            throw badArguments(e);
        }
    }

    Optional<Path> priceList() {
        return priceList;
    }

    /** Returns the SHA-256 that each file beside this one had when it was written, by name. */
    Map<String, String> digests() {
        return Map.copyOf(digestsByFile);
    }

    private InputException badArguments(InputException cause) {
        return new InputException(file + ": in \"arguments\", " + cause.getMessage(), cause);
    }

    private String text() {
        try (TextInput input = TextInput.open(file, Limits.MAX_HELD_BYTES)) {
            return input.rest();
        }
    }

    private void readMembers(JsonParser json) {
        expect(json, json.nextToken() == JsonToken.START_OBJECT);
        while (json.nextToken() == JsonToken.PROPERTY_NAME) {
            String key = json.currentName();
            json.nextToken();
            switch (key) {
                case "version" -> readVersion(json);
                case "arguments" -> readArguments(json);
                case "price_list" -> readPriceList(json);
                case "sha256" -> readDigests(json);
                default -> json.skipChildren();
            }
        }
    }

    private void readVersion(JsonParser json) {
        if (!json.getString().equals(Integer.toString(VERSION))) {
            throw error(json, "only version " + VERSION + " of a stored design is known; use a newer ibtwin");
        }
        hasVersion = true;
    }

    private void readArguments(JsonParser json) {
        expect(json, json.isExpectedStartArrayToken());
        while (json.nextToken() != JsonToken.END_ARRAY) {
            arguments.add(string(json));
        }
    }

    private void readPriceList(JsonParser json) {
        try {
            priceList = Optional.of(file.resolveSibling(string(json)));
        } catch (InvalidPathException _) {
            throw error(json, "\"price_list\" is no file name; correct it, or delete the line");
        }
    }

    private void readDigests(JsonParser json) {
        expect(json, json.isExpectedStartObjectToken());
        while (json.nextToken() == JsonToken.PROPERTY_NAME) {
            String name = json.currentName();
            json.nextToken();
            digestsByFile.put(name, string(json));
        }
    }

    private String string(JsonParser json) {
        expect(json, json.hasToken(JsonToken.VALUE_STRING));
        return json.getString();
    }

    private void expect(JsonParser json, boolean holds) {
        if (!holds) {
            throw error(json, "a stored design has no such value here" + ADVICE);
        }
    }

    private InputException error(JsonParser json, String problem) {
        return InputException.at(file.toString(), json.currentLocation().getLineNr(), problem);
    }
}
