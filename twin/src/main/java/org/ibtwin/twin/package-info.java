/** Joins the parts: jobs and what-if studies. */
@NullMarked
package org.ibtwin.twin;

import org.jspecify.annotations.NullMarked;
