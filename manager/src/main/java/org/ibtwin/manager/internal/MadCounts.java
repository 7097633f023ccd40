package org.ibtwin.manager.internal;

/**
 * What a manager has sent and dropped since it started.
 *
 * @param gets without retries
 * @param sets without retries
 * @param unanswered requests that were given up after their last retry
 * @param malformed MADs dropped for their length or header
 * @param unexpected MADs dropped as late, duplicate, unauthorised, or not for a manager in this role
 */
public record MadCounts(long gets, long sets, long retries, long unanswered, long malformed, long unexpected) {}
