/** What the page and the reports show beyond the commands' own records. Nothing here knows of HTTP. */
@NullMarked
package org.ibtwin.app.internal.page;

import org.jspecify.annotations.NullMarked;
