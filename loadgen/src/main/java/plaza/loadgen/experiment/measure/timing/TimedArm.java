package plaza.loadgen.experiment.measure.timing;

import java.time.Duration;
import java.util.Optional;

/** An engine that has one arm's value in force, and that runs and times ticks on request. */
public interface TimedArm extends AutoCloseable {
    /** Starts this many ticks for this many clients, with a pause before each tick. It does not wait for them. */
    void request(int clients, int ticks, Duration pause);

    /** The answer to the oldest request, unless the budget runs out first. */
    Optional<TickSample> await(TimeBudget budget);

    @Override
    void close();
}
