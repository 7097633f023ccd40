/** What tools saw of a real fabric: counters, states and measurements. Whatever is absent is unknown, not zero. */
@NullMarked
package org.ibtwin.fabric.internal.observed;

import org.jspecify.annotations.NullMarked;
