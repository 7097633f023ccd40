/** Man pages, from the same words as {@code --help}. */
@NullMarked
package org.ibtwin.app.internal.manual;

import org.jspecify.annotations.NullMarked;
