/**
 * The built-in worlds. They use the engine's public API and nothing else, as any application would.
 */
@NullMarked
package plaza.loadgen.worlds;

import org.jspecify.annotations.NullMarked;
