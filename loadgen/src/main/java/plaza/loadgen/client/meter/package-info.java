/**
 * The figures that every protocol has: joins, closes, served time and the generator's lag. They are measured on the
 * client's thread, in the same way for a live, a simulated and a replayed client.
 */
@NullMarked
package plaza.loadgen.client.meter;

import org.jspecify.annotations.NullMarked;
