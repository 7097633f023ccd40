/** A fabric's snapshots over time in one SQLite file, and the rates that follow from them. */
@NullMarked
package org.ibtwin.health.internal.history;

import org.jspecify.annotations.NullMarked;
