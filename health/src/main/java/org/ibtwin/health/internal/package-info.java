/** What the checks and the diagnosis share. */
@NullMarked
package org.ibtwin.health.internal;

import org.jspecify.annotations.NullMarked;
