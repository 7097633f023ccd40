/** Management datagrams (MADs) and the layouts of their attributes. Not part of the public API. */
@NullMarked
package org.ibtwin.wire.internal;

import org.jspecify.annotations.NullMarked;
