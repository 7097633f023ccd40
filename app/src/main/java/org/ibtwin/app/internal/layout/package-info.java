/** Where the map puts each node, worked out from the cabling alone. */
@NullMarked
package org.ibtwin.app.internal.layout;

import org.jspecify.annotations.NullMarked;
