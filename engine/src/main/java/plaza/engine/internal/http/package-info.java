/**
 * What a server says about itself over HTTP: JSON, Prometheus metrics and the viewer's page. {@code docs/server.md}
 * lists the keys and names, which are a promise.
 */
@NullMarked
package plaza.engine.internal.http;

import org.jspecify.annotations.NullMarked;
