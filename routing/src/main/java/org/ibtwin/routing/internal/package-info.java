/** What the engines and the analyses share. No part of the public API. */
@NullMarked
package org.ibtwin.routing.internal;

import org.jspecify.annotations.NullMarked;
