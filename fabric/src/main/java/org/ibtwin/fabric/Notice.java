package org.ibtwin.fabric;

/**
 * Something that was skipped, assumed or left out on the way to a result.
 *
 * @param code a stable word for programs, such as {@code incomplete-discovery}
 * @param message for people; it starts with {@code file:line:} where a line is to blame
 */
public record Notice(String code, String message) {}
