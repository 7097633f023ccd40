/** An HTTP server with its guards. Only the commands that listen may load it, since Javalin is slow to load. */
@NullMarked
package org.ibtwin.app.internal.web;

import org.jspecify.annotations.NullMarked;
