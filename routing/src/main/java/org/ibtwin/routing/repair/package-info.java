/** Mends forwarding tables with few changes, and tells what a failure would cost. */
@NullMarked
package org.ibtwin.routing.repair;

import org.jspecify.annotations.NullMarked;
