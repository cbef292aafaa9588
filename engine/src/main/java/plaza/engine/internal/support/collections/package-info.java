/**
 * The few primitive collections that the hot path needs. Each grows to its working size and then allocates nothing.
 * They are here, not in a library, because an application that embeds the engine should not inherit megabytes for them.
 */
@NullMarked
package plaza.engine.internal.support.collections;

import org.jspecify.annotations.NullMarked;
