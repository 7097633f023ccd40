/** The command line. Parses, calls and presents; decides nothing. */
@NullMarked
package org.ibtwin.app;

import org.jspecify.annotations.NullMarked;
