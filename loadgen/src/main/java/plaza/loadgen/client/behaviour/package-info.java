/**
 * What a client does once it is connected, and the controls that it does it with.
 */
@NullMarked
package plaza.loadgen.client.behaviour;

import org.jspecify.annotations.NullMarked;
