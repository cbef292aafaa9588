package plaza.loadgen.report.model;

import com.fasterxml.jackson.databind.util.StdConverter;
import java.time.Duration;

/** Saves a duration as a whole number of milliseconds. */
final class WholeMillis extends StdConverter<Duration, Long> {
    @Override
    public Long convert(Duration duration) {
        return duration.toMillis();
    }
}
