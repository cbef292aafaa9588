package plaza.engine.internal.stats;

import java.util.List;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * What the viewer charts. Its size and its cost do not grow with the number of sessions.
 *
 * @param ticks those that have ended, so that one which is stuck is still to come
 * @param tickMicros how long each of the ticks that were asked for took
 * @param view what the session that asks can see, or null if there is no such session
 */
public record Activity(
        long ticks,
        LongSummaryStatistics tickMicros,
        long bytesSent,
        long stalls,
        @Nullable OwnView view) {
    /** @param isDegraded whether the server has cut the view short */
    public record OwnView(List<Outline> observers, boolean isDegraded) {}
}
