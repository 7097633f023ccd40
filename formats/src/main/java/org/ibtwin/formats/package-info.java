/** Reads and writes other tools' files. */
@NullMarked
package org.ibtwin.formats;

import org.jspecify.annotations.NullMarked;
