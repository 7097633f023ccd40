/** How results reach the user: terminals, JSON and files. No part of the public API. */
@NullMarked
package org.ibtwin.app.internal;

import org.jspecify.annotations.NullMarked;
