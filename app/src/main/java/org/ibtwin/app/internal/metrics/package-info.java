/** A fabric's counters and findings in the text format of Prometheus. */
@NullMarked
package org.ibtwin.app.internal.metrics;

import org.jspecify.annotations.NullMarked;
