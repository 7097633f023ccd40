/** Finds what is wrong with a fabric. */
@NullMarked
package org.ibtwin.health;

import org.jspecify.annotations.NullMarked;
