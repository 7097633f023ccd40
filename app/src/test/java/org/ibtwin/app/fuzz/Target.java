package org.ibtwin.app.fuzz;

import java.io.IOException;
import java.util.List;
import org.ibtwin.fabric.InputException;

/** A parser with what first uses its result, and valid inputs to start from. */
record Target(String name, Parser parser, List<byte[]> seeds) {
    @FunctionalInterface
    interface Parser {
        void read(byte[] input) throws IOException;
    }

    /** Tells whether the input is accepted. Any way out but a refusal is a fault. */
    boolean accepts(byte[] input) throws IOException {
        try {
            parser.read(input);
            return true;
        } catch (InputException _) {
            return false;
        }
    }
}
