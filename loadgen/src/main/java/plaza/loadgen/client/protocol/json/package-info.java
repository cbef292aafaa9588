/** The protocol {@code json}, and JSON as trees of plain values for any protocol that carries it. */
@NullMarked
package plaza.loadgen.client.protocol.json;

import org.jspecify.annotations.NullMarked;
