/** The {@code auto} engine, which {@code docs/routing.md} explains. No part of the public API. */
@NullMarked
package org.ibtwin.routing.internal.auto;

import org.jspecify.annotations.NullMarked;
