package plaza.loadgen.report.model;

import java.time.Duration;

/**
 * How a run's time was divided.
 *
 * @param warmUp the time from the start, ramp included, that the report's steady figures leave out
 * @param duration the planned time after the ramp
 * @param elapsed the time that the run really took, ramp included
 */
public record Schedule(Duration ramp, Duration warmUp, Duration duration, Duration elapsed) {}
