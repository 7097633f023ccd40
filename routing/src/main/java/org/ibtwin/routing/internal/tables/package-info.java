/** Views of forwarding tables that verifying, scoring and repair share. Not for library users. */
@NullMarked
package org.ibtwin.routing.internal.tables;

import org.jspecify.annotations.NullMarked;
