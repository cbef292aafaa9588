/**
 * What a server says about itself over HTTP, as JSON. {@code docs/server.md} lists the keys, which are a promise.
 */
@NullMarked
package plaza.engine.status;

import org.jspecify.annotations.NullMarked;
