/** Writes a client's events to a capture, and reads their payloads back. */
@NullMarked
package plaza.loadgen.client.recording;

import org.jspecify.annotations.NullMarked;
