/** Reads what tools print about a running fabric into snapshots. {@link SnapshotReader} is the way in. */
@NullMarked
package org.ibtwin.formats.internal.observed;

import org.jspecify.annotations.NullMarked;
