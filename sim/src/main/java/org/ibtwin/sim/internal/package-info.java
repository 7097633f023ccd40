/** The live management state of a subnet, its agents, and the carrying of MADs. Not part of the public API. */
@NullMarked
package org.ibtwin.sim.internal;

import org.jspecify.annotations.NullMarked;
