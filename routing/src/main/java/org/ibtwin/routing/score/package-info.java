/** Measures how evenly forwarding tables spread the traffic between hosts. */
@NullMarked
package org.ibtwin.routing.score;

import org.jspecify.annotations.NullMarked;
