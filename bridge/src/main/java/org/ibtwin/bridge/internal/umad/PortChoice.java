package org.ibtwin.bridge.internal.umad;

/**
 * Which port of this machine to use. With nothing given, libibumad takes the first that is active, or else has a link.
 *
 * @param device a name such as {@code mlx5_0}, or "" for any
 * @param number 0 for any
 * @param guid 0 for any; if given, it alone counts
 */
public record PortChoice(String device, int number, long guid) {}
