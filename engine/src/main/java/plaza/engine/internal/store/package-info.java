/**
 * Holds the entities, in spatial clusters of 64 slots, and records what each tick did to them. The application writes
 * here on the tick thread; the later stages only read, from any worker.
 */
@NullMarked
package plaza.engine.internal.store;

import org.jspecify.annotations.NullMarked;
