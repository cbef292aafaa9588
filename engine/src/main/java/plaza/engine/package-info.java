/** The state-replication engine. Each stage has a package of its own; this one holds what names the library. */
@NullMarked
package plaza.engine;

import org.jspecify.annotations.NullMarked;
