package plaza.loadgen.report.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import java.time.Duration;

/**
 * How a run's time was divided.
 *
 * @param warmUp the time from the start, ramp included, that the report's steady figures leave out
 * @param duration the planned time after the ramp
 * @param elapsed the time that the run really took, ramp included
 */
public record Schedule(
        @JsonProperty("ramp_ms") @JsonSerialize(converter = WholeMillis.class)
        Duration ramp,

        @JsonProperty("warm_up_ms") @JsonSerialize(converter = WholeMillis.class)
        Duration warmUp,

        @JsonProperty("duration_ms") @JsonSerialize(converter = WholeMillis.class)
        Duration duration,

        @JsonProperty("elapsed_ms") @JsonSerialize(converter = WholeMillis.class)
        Duration elapsed) {}
