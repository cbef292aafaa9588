/** Where a server is and how to reach it: its URL, transport and headers, and the certificates to trust. */
@NullMarked
package plaza.engine.internal.endpoint;

import org.jspecify.annotations.NullMarked;
