/**
 * The replication rules, as small classes that work alone and that the server and the client both run. Public API.
 * Nothing here reads a clock, does I/O or is thread-safe.
 */
@NullMarked
package plaza.engine.rules;

import org.jspecify.annotations.NullMarked;
