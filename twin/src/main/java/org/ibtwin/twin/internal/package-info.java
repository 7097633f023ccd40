/** What the command line needs of the twin, but library users do not. No part of the public API. */
@NullMarked
package org.ibtwin.twin.internal;

import org.jspecify.annotations.NullMarked;
