package org.ibtwin.app.internal;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigInteger;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.ibtwin.fabric.Notice;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** A result for programs: the members of one JSON object. Keys are snake_case, and end in their unit. */
public final class Json {
    private final JsonGenerator out;

    private Json(JsonGenerator out) {
        this.out = out;
    }

    /** Writes one object and a line end. It is all ASCII, so that no description can steer a terminal. */
    public static void write(Writer writer, Consumer<Json> members) throws IOException {
        write(writer, new Indented(), members);
        writer.write('\n');
    }

    /** Returns one object on one line. */
    public static String compact(Consumer<Json> members) {
        StringWriter text = new StringWriter();
        write(text, ObjectWriteContext.empty(), members);
        return text.toString();
    }

    private static void write(Writer writer, ObjectWriteContext style, Consumer<Json> members) {
        JsonFactory factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .disable(JsonWriteFeature.ESCAPE_FORWARD_SLASHES)
                .build();
        try (JsonGenerator generator = factory.createGenerator(style, writer)) {
            new Json(generator).object(members);
        } catch (JacksonIOException e) {
            throw new UncheckedIOException(e.getCause());
        }
    }

    public Json put(String key, String value) {
        out.writeStringProperty(key, value);
        return this;
    }

    public Json put(String key, long value) {
        out.writeNumberProperty(key, value);
        return this;
    }

    public Json put(String key, BigInteger value) {
        out.writeNumberProperty(key, value);
        return this;
    }

    /** Writes null for what is not finite, since JSON has no such numbers. */
    public Json put(String key, double value) {
        if (Double.isFinite(value)) {
            out.writeNumberProperty(key, value);
        } else {
            out.writeNullProperty(key);
        }
        return this;
    }

    public Json put(String key, boolean value) {
        out.writeBooleanProperty(key, value);
        return this;
    }

    public Json object(String key, Consumer<Json> members) {
        out.writeName(key);
        return object(members);
    }

    /** Writes an array with one object for each item. */
    public <T> Json objects(String key, Iterable<T> items, BiConsumer<Json, T> members) {
        return array(key, items, item -> object(json -> members.accept(json, item)));
    }

    /** Writes an array of the items' {@code toString()}. */
    public Json strings(String key, Iterable<?> items) {
        return array(key, items, item -> out.writeString(item.toString()));
    }

    public Json integers(String key, Iterable<Integer> items) {
        return array(key, items, item -> out.writeNumber(item.intValue()));
    }

    /** Writes whole numbers without a fraction, and null for what is not finite. */
    public Json numbers(String key, double... values) {
        out.writeArrayPropertyStart(key);
        for (double value : values) {
            if (!Double.isFinite(value)) {
                out.writeNull();
            } else if (value == (int) value) {
                out.writeNumber((int) value);
            } else {
                out.writeNumber(value);
            }
        }
        out.writeEndArray();
        return this;
    }

    public Json notices(List<Notice> notices) {
        return objects(
                "notices",
                notices,
                (item, notice) -> item.put("code", notice.code())
                        .put("message", notice.message())
                        .items(notice.items()));
    }

    /** Writes the list that goes with a notice or an assumption, if it has one. */
    public Json items(List<String> items) {
        return items.isEmpty() ? this : strings("items", items);
    }

    private Json object(Consumer<Json> members) {
        out.writeStartObject();
        members.accept(this);
        out.writeEndObject();
        return this;
    }

    private <T> Json array(String key, Iterable<T> items, Consumer<T> element) {
        out.writeArrayPropertyStart(key);
        items.forEach(element);
        out.writeEndArray();
        return this;
    }

    private static final class Indented extends ObjectWriteContext.Base {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            Separators separators = Separators.createDefaultInstance()
                    .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                    .withArrayEmptySeparator("");
            DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
            return new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter);
        }
    }
}
