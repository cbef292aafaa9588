package plaza.engine.internal.transport;

import java.util.List;
import java.util.Map;

/** What one HTTP path answers. It runs off the event loops, so it may wait for the tick to end. */
public interface Route {
    /** A successful answer. */
    record Content(String type, String body) {}

    /** Throws {@link IllegalArgumentException} for a query that makes no sense. */
    Content get(Map<String, List<String>> query);
}
