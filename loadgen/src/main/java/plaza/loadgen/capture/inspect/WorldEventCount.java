package plaza.loadgen.capture.inspect;

import java.util.Map;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.loadgen.capture.FrameEvents;
import plaza.loadgen.capture.WorldEvents;

/** Counts the world's events that reached a capture's clients, and those that they missed. */
final class WorldEventCount implements WorldEvents.Listener {
    private long arrived;
    private long missed;

    @Override
    public void onEvent(CaptureEvent frame, FrameEvents event, long missedBefore) {
        arrived++;
        missed += missedBefore;
    }

    /** Adds nothing if there was no event. */
    void addTo(Map<String, Object> document) {
        if (arrived > 0) {
            document.put("world_events", arrived);
            document.put("world_events_missed", missed);
        }
    }
}
