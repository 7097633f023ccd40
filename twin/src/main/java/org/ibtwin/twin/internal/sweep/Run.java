package org.ibtwin.twin.internal.sweep;

import java.util.ArrayList;
import java.util.List;
import org.ibtwin.twin.internal.scenario.yaml.Failures;
import org.ibtwin.twin.internal.scenario.yaml.Variant;

/**
 * One simulation of a study.
 *
 * @param id a digest of all that its result depends on, the product's version included
 */
public record Run(String id, Variant variant, long seed, Failures failures) {
    /** Says which it is, by what tells it from the others. */
    @Override
    public String toString() {
        List<String> words = new ArrayList<>(variant.labels());
        if (!failures.toString().equals(Failures.NONE)) {
            words.add(failures.toString());
        }
        words.add("seed " + seed);
        return String.join(", ", words);
    }
}
