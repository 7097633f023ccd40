package org.ibtwin.formats;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.ibtwin.formats.internal.OpenSmValue;
import org.jspecify.annotations.Nullable;

/** One {@code NAME} or {@code NAME=VALUE} between the commas of a {@code partitions.conf}. */
record PartitionSetting(String name, @Nullable String value) {
    static List<PartitionSetting> split(String text) {
        return Arrays.stream(text.split(",", -1)).map(PartitionSetting::parse).toList();
    }

    private static PartitionSetting parse(String text) {
        int equals = text.indexOf('=');
        return equals < 0
                ? new PartitionSetting(text.strip(), null)
                : new PartitionSetting(
                        text.substring(0, equals).strip(),
                        text.substring(equals + 1).strip());
    }

    OptionalLong numericValue() {
        return value == null ? OptionalLong.empty() : OpenSmValue.parse(value);
    }

    /** OpenSM takes any start of a keyword for the keyword. */
    boolean abbreviates(String keyword) {
        return !name.isEmpty() && keyword.startsWith(name);
    }

    boolean isBlank() {
        return name.isEmpty() && value == null;
    }

    @Override
    public String toString() {
        return value == null ? name : name + "=" + value;
    }
}
