package plaza.engine.internal.session;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.frame.OutboundMessage;

/** Times one probe after another, from the transport's write to its read of the reply. */
final class RoundTripTimer {
    private static final long NONE = -1;
    /** A probe with no reply after this long is taken as lost. */
    private static final int PATIENCE_SECONDS = 3;

    private final TickTime now;
    private final int tickRateHz;
    private final AtomicLong writtenNanos = new AtomicLong();
    private long probe = NONE;
    private long dueTick;

    RoundTripTimer(TickTime now, int tickRateHz) {
        this.now = now;
        this.tickRateHz = tickRateHz;
    }

    boolean isDue() {
        return now.tick >= dueTick;
    }

    /** Times this tick's probe. */
    OutboundMessage start(OutboundMessage message) {
        probe = now.tick;
        dueTick = now.tick + (long) PATIENCE_SECONDS * tickRateHz;
        writtenNanos.set(NONE);
        return message.timedIn(writtenNanos);
    }

    /** The round trip, if the input has the reply that it waits for. */
    @Nullable
    Duration stop(PendingInput input) {
        if (input.probeReply != probe || probe == NONE || writtenNanos.get() == NONE) {
            return null;
        }
        dueTick = probe + tickRateHz;
        probe = NONE;
        return Duration.ofNanos(Math.max(0, input.probeReplyNanos - writtenNanos.get()));
    }
}
