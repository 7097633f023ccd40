/** Builds the trees along which switches copy multicast packets. */
@NullMarked
package org.ibtwin.routing.multicast;

import org.jspecify.annotations.NullMarked;
