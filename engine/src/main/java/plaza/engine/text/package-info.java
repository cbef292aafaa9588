/** The exception for a user's mistake. Public API. */
@NullMarked
package plaza.engine.text;

import org.jspecify.annotations.NullMarked;
