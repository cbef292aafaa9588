package plaza.loadgen.report.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * When the samples of one {@link Instrument.Trait#SPANNED} histogram were under way. A {@link SpanRecorder} makes these.
 *
 * @param clientMicros for each slot from the run's start, the time that clients spent in such spans, added up
 * @param extent from the first start to the last end
 */
public record Spans(
        @JsonProperty("slot_ms") Long slotMillis,
        @JsonProperty("client_time_us") List<Long> clientMicros,
        TimeRange extent,
        TimeRange longest) {

    public Spans {
        clientMicros = List.copyOf(clientMicros);
    }

    /** The part of a slot that is within the extent. It has no length if none is. */
    public TimeRange slot(int index) {
        long startMillis = Math.max(extent.startMillis(), index * slotMillis);
        return new TimeRange(
                startMillis, Math.max(startMillis, Math.min(extent.endMillis(), (index + 1) * slotMillis)));
    }
}
