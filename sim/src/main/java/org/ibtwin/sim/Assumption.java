package org.ibtwin.sim;

/**
 * A figure that a result rests on, but that nobody gave.
 *
 * @param setting its name, which is also that of the command line's option
 * @param source where the value comes from, or "estimate"
 */
public record Assumption(String setting, String value, String source) {}
