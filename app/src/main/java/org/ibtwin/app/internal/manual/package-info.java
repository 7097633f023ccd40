/** {@code --help} and the man pages, from the same words. */
@NullMarked
package org.ibtwin.app.internal.manual;

import org.jspecify.annotations.NullMarked;
