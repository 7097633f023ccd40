/** Studies: a scenario over a grid of values, seeds and failures, and the statistics of what its runs observed. */
@NullMarked
package org.ibtwin.twin.internal.sweep;

import org.jspecify.annotations.NullMarked;
