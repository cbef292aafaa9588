/**
 * What a person sees while a command runs: plain lines of progress, or on a terminal a dashboard that a panel keeps
 * below the text on standard error. It never reads the keyboard or changes the terminal's modes, so no kind of exit
 * leaves anything to repair.
 */
@NullMarked
package plaza.cli.terminal;

import org.jspecify.annotations.NullMarked;
