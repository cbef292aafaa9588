/**
 * Reads the files that users write: their text, the rows of their tables, and YAML or JSON as a tree whose errors give
 * the file, the line and the fix.
 */
@NullMarked
package plaza.loadgen.spec.document;

import org.jspecify.annotations.NullMarked;
