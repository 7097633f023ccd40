/** The packet engine. No part of the public API. */
@NullMarked
package org.ibtwin.sim.internal.engine;

import org.jspecify.annotations.NullMarked;
