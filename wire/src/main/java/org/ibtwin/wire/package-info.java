/** Packet layouts. */
@NullMarked
package org.ibtwin.wire;

import org.jspecify.annotations.NullMarked;
