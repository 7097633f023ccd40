/** The subnet administrator, which tells hosts of paths, nodes and ports, and keeps the multicast groups. */
@NullMarked
package org.ibtwin.manager.internal.sa;

import org.jspecify.annotations.NullMarked;
