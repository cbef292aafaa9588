/** The protocol {@code json}. */
@NullMarked
package plaza.loadgen.client.protocol.json;

import org.jspecify.annotations.NullMarked;
