/** Times ibtwin beside its peers. Not part of the product. */
@NullMarked
package org.ibtwin.bench;

import org.jspecify.annotations.NullMarked;
