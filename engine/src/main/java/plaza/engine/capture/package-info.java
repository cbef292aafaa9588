/** What a server records, and where. Public API. */
@NullMarked
package plaza.engine.capture;

import org.jspecify.annotations.NullMarked;
