/** Lays results out as text of 80 columns. It returns strings, and leaves printing to the caller. */
@NullMarked
package plaza.loadgen.report.render.terminal;

import org.jspecify.annotations.NullMarked;
