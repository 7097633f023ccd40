/** What the tests and benchmarks of several modules share. Not part of the product. */
@NullMarked
package org.ibtwin.testkit;

import org.jspecify.annotations.NullMarked;
