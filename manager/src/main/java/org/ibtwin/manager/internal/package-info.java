/** The subnet manager. {@link org.ibtwin.manager.internal.SubnetManager} is the way in. */
@NullMarked
package org.ibtwin.manager.internal;

import org.jspecify.annotations.NullMarked;
