/** Writes results to the terminal and to files, in the format that each file's name asks for. */
@NullMarked
package plaza.loadgen.report.output;

import org.jspecify.annotations.NullMarked;
