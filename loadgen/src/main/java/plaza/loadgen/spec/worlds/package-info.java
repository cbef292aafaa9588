/**
 * The built-in worlds. They use the engine's public API and nothing else, as any application would.
 */
@NullMarked
package plaza.loadgen.spec.worlds;

import org.jspecify.annotations.NullMarked;
