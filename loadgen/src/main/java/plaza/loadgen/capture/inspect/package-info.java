/** Shows one capture: what it is, its events line by line, and whether its digests hold. */
@NullMarked
package plaza.loadgen.capture.inspect;

import org.jspecify.annotations.NullMarked;
