/**
 * The capture file, as docs/captures.md specifies it: checksummed blocks of timestamped events, written by a thread of
 * their own and read as a stream. It knows the wire's messages only well enough to keep tokens out. Only {@link
 * plaza.engine.capture.CaptureSettings} is public API.
 */
@NullMarked
package plaza.engine.internal.capture;

import org.jspecify.annotations.NullMarked;
