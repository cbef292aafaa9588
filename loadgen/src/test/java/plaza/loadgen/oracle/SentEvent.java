package plaza.loadgen.oracle;

import java.util.List;
import java.util.stream.IntStream;
import plaza.engine.catalog.EventType;

/** An event as the world sent it. Its numbers are whole and within their ranges. */
record SentEvent(long tick, EventType type, List<Object> values) {
    /** The values as a client must read them: each a Long or a String. */
    List<Object> expected() {
        return IntStream.range(0, values.size())
                .<Object>mapToObj(i -> values.get(i) instanceof String text
                        ? Entity.cut(text, type.fields().get(i))
                        : (Object) ((Number) values.get(i)).longValue())
                .toList();
    }
}
