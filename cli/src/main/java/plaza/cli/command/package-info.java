/**
 * One class for each command, listed in {@link plaza.cli.command.Commands}. A command parses its flags, calls the
 * library and maps the outcome to an exit code.
 */
@NullMarked
package plaza.cli.command;

import org.jspecify.annotations.NullMarked;
