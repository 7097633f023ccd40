/** The blind trial of the diagnosis: faults are hidden in the twin, and it sees only what the tools would print. */
@NullMarked
package org.ibtwin.bench.trial;

import org.jspecify.annotations.NullMarked;
