/** Tells whether routes deliver every packet and cannot deadlock, with a witness where they fail. */
@NullMarked
package org.ibtwin.routing.verify;

import org.jspecify.annotations.NullMarked;
