package org.ibtwin.sim.internal.flow;

import java.util.ArrayList;
import java.util.List;

/** The {@link Review}s that one kind of change calls for. */
final class Reviews {
    private final List<Review> all = new ArrayList<>();

    void add(Review review) {
        all.add(review);
    }

    void remove(Review review) {
        all.remove(review);
    }

    void request() {
        for (Review review : all) {
            review.request();
        }
    }
}
