/** Small tools that every stage may use, and that know nothing of replication. */
@NullMarked
package plaza.engine.internal.support;

import org.jspecify.annotations.NullMarked;
