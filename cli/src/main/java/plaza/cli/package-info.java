/**
 * The {@code plaza} program. {@link plaza.cli.Main} joins it to the process; the packages below, each using only those
 * after it, are {@code command}, {@code shell}, {@code flags}, {@code terminal}, {@code process} and {@code reference}.
 */
@NullMarked
package plaza.cli;

import org.jspecify.annotations.NullMarked;
