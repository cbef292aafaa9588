package plaza.loadgen.report.model;

import com.fasterxml.jackson.annotation.JsonProperty;

/** A part of a run, counted from the run's start. */
public record TimeRange(
        @JsonProperty("start_ms") Long startMillis,
        @JsonProperty("end_ms") Long endMillis) {
    public long lengthMillis() {
        return endMillis - startMillis;
    }

    TimeRange shiftedBy(long millis) {
        return new TimeRange(startMillis + millis, endMillis + millis);
    }
}
