/** Describes the server that a command runs, from flags and config files. */
@NullMarked
package plaza.loadgen.spec.server;

import org.jspecify.annotations.NullMarked;
