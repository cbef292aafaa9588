/** Reads the YAML and JSON files that users write into a tree whose errors give the file, the line and the fix. */
@NullMarked
package plaza.loadgen.spec.document;

import org.jspecify.annotations.NullMarked;
