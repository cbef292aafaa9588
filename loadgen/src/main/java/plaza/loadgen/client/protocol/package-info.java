/** What a client speaks. */
@NullMarked
package plaza.loadgen.client.protocol;

import org.jspecify.annotations.NullMarked;
