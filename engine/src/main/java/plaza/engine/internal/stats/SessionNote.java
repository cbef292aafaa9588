package plaza.engine.internal.stats;

import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.Close;

/**
 * What the server knows about a session in trouble, which a client that never reads cannot learn from its frames.
 *
 * @param stallNumber the session's count of stalls, so that one which a frame reports too is counted once
 * @param stallMicros the length of the stall that it is in, or was in when closed, and otherwise 0
 * @param commandsApplied how many of its commands the world has been given, or {@link #NOT_TOLD}
 * @param close how it ended, or null while it lasts
 */
public record SessionNote(
        long id,
        String label,
        long stallNumber,
        long stallMicros,
        long commandsApplied,
        @Nullable Close close) {
    /** Release 1.0 does not count a session's commands. */
    public static final long NOT_TOLD = -1;

    public SessionNote withoutStall() {
        return new SessionNote(id, label, stallNumber, 0, commandsApplied, close);
    }
}
