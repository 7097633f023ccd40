/**
 * Names the causes behind what tools saw of a fabric. {@link org.ibtwin.health.internal.diagnosis.Evidence} is what is
 * known of each port and node, a small detector looks for each kind of cause, symptoms are folded under their source,
 * and what remains is ranked and given its advice.
 */
@NullMarked
package org.ibtwin.health.internal.diagnosis;

import org.jspecify.annotations.NullMarked;
