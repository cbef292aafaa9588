/**
 * Tells an application's faults from the engine's: where its world threw, and where it is stuck. Reads stacks from
 * outside, and never touches the engine's state.
 */
@NullMarked
package plaza.engine.internal.watchdog;

import org.jspecify.annotations.NullMarked;
