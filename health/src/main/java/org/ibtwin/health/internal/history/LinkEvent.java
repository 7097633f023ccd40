package org.ibtwin.health.internal.history;

import java.time.Instant;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.internal.observed.PortRef;

/**
 * A link that was gone or had come at a snapshot, unlike at the one before. One that trained to another rate does both.
 *
 * @param rate the one that it had before it went, or with which it came
 */
public record LinkEvent(Instant time, boolean isUp, PortRef a, PortRef b, LinkRate rate) {}
