/** The engines that behave as OpenSM's do, for comparison. No part of the public API. */
@NullMarked
package org.ibtwin.routing.internal.classic;

import org.jspecify.annotations.NullMarked;
