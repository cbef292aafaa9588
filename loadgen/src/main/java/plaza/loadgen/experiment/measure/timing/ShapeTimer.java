package plaza.loadgen.experiment.measure.timing;

import java.util.Optional;
import java.util.OptionalDouble;
import plaza.loadgen.spec.Scenario;

/** Takes the measurements of a shape of the tick that need real time. */
public interface ShapeTimer {
    /** One more round, unless the budget runs out first. */
    Optional<Round> timeRound(TimeBudget budget);

    /** The CPU that a whole server with real sockets uses in each tick period, if it could carry the scenario's clients. */
    OptionalDouble serverCpuMillisPerTick(Scenario scenario, TimeBudget budget);
}
