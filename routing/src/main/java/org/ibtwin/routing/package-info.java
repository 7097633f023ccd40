/** Computes, repairs, verifies and scores forwarding tables. */
@NullMarked
package org.ibtwin.routing;

import org.jspecify.annotations.NullMarked;
