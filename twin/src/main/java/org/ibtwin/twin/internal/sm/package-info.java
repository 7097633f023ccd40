/** Runs the subnet manager on a port of this machine, by the wall clock. */
@NullMarked
package org.ibtwin.twin.internal.sm;

import org.jspecify.annotations.NullMarked;
