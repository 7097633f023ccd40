/** Shared with the other modules, but no part of the public API. */
@NullMarked
package org.ibtwin.workload.internal;

import org.jspecify.annotations.NullMarked;
