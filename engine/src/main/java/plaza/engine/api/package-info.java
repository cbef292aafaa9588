/**
 * What an application implements and calls. Public API.
 *
 * <p>An application implements {@link plaza.engine.api.World} only. The engine implements the other interfaces and may
 * add methods to them. Everything here runs on the tick thread, inside a call from the engine, except that any thread
 * may use an {@link plaza.engine.api.Admission} or a {@link plaza.engine.api.Counter}.
 */
@NullMarked
package plaza.engine.api;

import org.jspecify.annotations.NullMarked;
