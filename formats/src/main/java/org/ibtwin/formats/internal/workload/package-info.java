/** Reads GOAL traces and connection matrices. {@link WorkloadReader} is the way in. */
@NullMarked
package org.ibtwin.formats.internal.workload;

import org.jspecify.annotations.NullMarked;
