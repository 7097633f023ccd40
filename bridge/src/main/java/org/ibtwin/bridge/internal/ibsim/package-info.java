/** The server's side of the sockets through which {@code libumad2sim} lets unmodified tools reach a simulator. */
@NullMarked
package org.ibtwin.bridge.internal.ibsim;

import org.jspecify.annotations.NullMarked;
