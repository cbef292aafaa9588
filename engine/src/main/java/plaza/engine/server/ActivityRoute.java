package plaza.engine.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.Engine;
import plaza.engine.internal.http.ActivityJson;
import plaza.engine.internal.stats.SessionSurvey;

/** Answers {@code /activity}, which each open viewer asks every second. */
final class ActivityRoute {
    /** A survey visits every session, so all who ask within this time share one. */
    private static final long SURVEY_LIFE_NANOS = 500_000_000;

    private final Engine engine;
    private final TickLoop ticker;
    private final LongSupplier clockNanos;
    private final boolean showsMap;
    private @Nullable SessionSurvey survey;
    private long surveyedNanos;

    ActivityRoute(Engine engine, TickLoop ticker, LongSupplier clockNanos, boolean showsMap) {
        this.engine = engine;
        this.ticker = ticker;
        this.clockNanos = clockNanos;
        this.showsMap = showsMap;
    }

    synchronized ObjectNode answer(long afterTick, String sessionKey) {
        if (survey == null || clockNanos.getAsLong() - surveyedNanos >= SURVEY_LIFE_NANOS) {
            survey = ticker.read(engine::surveySessions);
            surveyedNanos = clockNanos.getAsLong();
        }
        return ActivityJson.of(ticker.read(() -> engine.activity(afterTick, sessionKey)), survey, showsMap)
                .put("stuck", ticker.stuck().isPresent());
    }
}
