/** The immutable model: nodes, ports, links and tables. */
@NullMarked
package org.ibtwin.fabric;

import org.jspecify.annotations.NullMarked;
