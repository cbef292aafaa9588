package plaza.engine.internal.http;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LongSummaryStatistics;
import plaza.engine.internal.stats.Activity;
import plaza.engine.internal.stats.Outline;
import plaza.engine.internal.stats.SessionSurvey;

/** What {@code /activity} gives. */
public final class ActivityJson {
    private ActivityJson() {}

    public static ObjectNode of(Activity activity, SessionSurvey sessions, boolean showsMap) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("ticks", activity.ticks())
                .put("bytes_sent", activity.bytesSent())
                .put("stalls", activity.stalls())
                .put("sessions", sessions.open())
                .put("sessions_stalled", sessions.stalled())
                .put("sessions_parked", sessions.parked());
        LongSummaryStatistics micros = activity.tickMicros();
        if (micros.getCount() > 0) {
            json.put("tick_mean_ms", micros.getAverage() / 1000).put("tick_max_ms", micros.getMax() / 1000.0);
        }
        if (showsMap) {
            addMap(json.putArray("map"), sessions);
        }
        if (activity.view() != null) {
            addView(json.putObject("view"), activity.view());
        }
        return json;
    }

    private static void addMap(ArrayNode rows, SessionSurvey sessions) {
        for (int row = 0; row < SessionSurvey.MAP_SIDE; row++) {
            ArrayNode counts = rows.addArray();
            for (int column = 0; column < SessionSurvey.MAP_SIDE; column++) {
                counts.add(sessions.countAt(column, row));
            }
        }
    }

    private static void addView(ObjectNode json, Activity.OwnView view) {
        ArrayNode observers = json.put("degraded", view.isDegraded()).putArray("observers");
        for (Outline outline : view.observers()) {
            ObjectNode observer = observers.addObject().put("x", outline.x()).put("y", outline.y());
            if (Double.isFinite(outline.radius())) {
                observer.put("radius", outline.radius());
            } else if (Double.isFinite(outline.width() + outline.height())) {
                observer.put("width", outline.width()).put("height", outline.height());
            }
        }
    }
}
