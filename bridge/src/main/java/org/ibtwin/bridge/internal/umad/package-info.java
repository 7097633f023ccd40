/** Management datagrams on a real port, through libibumad, or on ibsim, through its shim {@code libumad2sim}. */
@NullMarked
package org.ibtwin.bridge.internal.umad;

import org.jspecify.annotations.NullMarked;
