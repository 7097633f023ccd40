package org.ibtwin.twin.internal.scenario.yaml;

import java.util.List;

/** The shape that a value in a scenario must have. The reader's checks and the JSON Schema both come from it. */
public sealed interface Form {
    /**
     * A single value.
     *
     * @param pattern what an editor can check of it, or empty. The reader has its own parser, with better messages.
     */
    record Scalar(String pattern) implements Form {}

    record Constant(int value) implements Form {}

    record ListOf(Form item) implements Form {}

    /** A mapping whose keys the user chooses. */
    record Named(Form value) implements Form {}

    /** A mapping with these keys and no others. */
    record Fields(List<Key> keys) implements Form {}

    /** Any of several forms, no two of which are scalars, lists or mappings. */
    record Either(List<Form> forms) implements Form {}

    record Key(String name, boolean isRequired, Form form, String help) {}
}
