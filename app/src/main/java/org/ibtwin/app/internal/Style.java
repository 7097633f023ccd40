package org.ibtwin.app.internal;

/** What a piece of text means, which a terminal shows by weight or colour. */
public enum Style {
    HEADING(1),
    GOOD(32),
    WARNING(33),
    BAD(31);

    private final int sgrCode;

    Style(int sgrCode) {
        this.sgrCode = sgrCode;
    }

    int sgrCode() {
        return sgrCode;
    }
}
