/** What ranks send and when, as lazy schedules. */
@NullMarked
package org.ibtwin.workload;

import org.jspecify.annotations.NullMarked;
