/**
 * How an application describes its entities, commands and events. The server sends this description to every client, which
 * decodes by it. Public API; every class is immutable.
 */
@NullMarked
package plaza.engine.catalog;

import org.jspecify.annotations.NullMarked;
