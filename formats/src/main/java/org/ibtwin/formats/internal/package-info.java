/** What all readers share: lines, a cursor on them, limits and notices. Not part of the public API. */
@NullMarked
package org.ibtwin.formats.internal;

import org.jspecify.annotations.NullMarked;
