/** Writes results to the terminal and to files, in the format that each file's name asks for. */
@NullMarked
package plaza.loadgen.report.render.file;

import org.jspecify.annotations.NullMarked;
