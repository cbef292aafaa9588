/** Writes reference material from the declarations of options and commands, so that it cannot drift from them. */
@NullMarked
package plaza.cli.reference;

import org.jspecify.annotations.NullMarked;
