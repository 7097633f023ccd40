/** Moves traffic in simulated time. */
@NullMarked
package org.ibtwin.sim;

import org.jspecify.annotations.NullMarked;
