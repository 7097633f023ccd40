/** Follows single packets: the way that the tables give them, and the ways that they could take. */
@NullMarked
package org.ibtwin.routing.trace;

import org.jspecify.annotations.NullMarked;
