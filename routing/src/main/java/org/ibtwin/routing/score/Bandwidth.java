package org.ibtwin.routing.score;

/**
 * What a host can send when all hosts are paired at random, as a mean over pairings. A flow gets an even part of its
 * tightest channel, and nothing if the tables do not deliver it.
 *
 * @param effectiveBisection the part of a link's rate, 0 to 1, as if all links had the same
 * @param gbpsPerHost the data rate, with each link at its real rate
 */
public record Bandwidth(double effectiveBisection, double gbpsPerHost) {}
