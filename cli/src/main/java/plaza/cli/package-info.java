/**
 * The {@code plaza} command. Each command here parses its flags, calls the library and maps the outcome to an
 * {@link plaza.cli.Exit} code; {@link plaza.cli.Commands} lists them.
 */
@NullMarked
package plaza.cli;

import org.jspecify.annotations.NullMarked;
