/**
 * The live display: boards that lay figures out as lines, and a panel that keeps them below the text on standard error.
 * It never reads the keyboard or changes the terminal's modes, so no kind of exit leaves anything to repair.
 */
@NullMarked
package plaza.cli.display;

import org.jspecify.annotations.NullMarked;
