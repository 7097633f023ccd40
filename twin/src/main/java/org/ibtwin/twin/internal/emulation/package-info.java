/** A twin that runs by the wall clock, for the real InfiniBand tools to work on. */
@NullMarked
package org.ibtwin.twin.internal.emulation;

import org.jspecify.annotations.NullMarked;
