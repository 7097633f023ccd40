package org.ibtwin.twin.internal.emulation;

import java.util.Optional;

/**
 * How to set up an {@link Emulation}.
 *
 * @param host the node or port on which tools run unless they name one
 */
public record EmulationOptions(Optional<String> host) {}
