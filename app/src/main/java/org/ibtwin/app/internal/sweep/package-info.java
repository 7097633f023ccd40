/** Where a study's results are kept, and how its runs get to Slurm. */
@NullMarked
package org.ibtwin.app.internal.sweep;

import org.jspecify.annotations.NullMarked;
