package plaza.loadgen.spec.workload;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;

/**
 * One cohort of a {@link PlannedLoad}.
 *
 * @param share its part of the run's clients, from 0 to 1
 * @param link the run's impairment and its own together
 * @param commandsPerSecond of every kind, from each client
 */
@JsonPropertyOrder({"name", "share", "commandsPerSecond"})
public record PlannedCohort(
        String name, double share, Impairment link, List<FaultSchedule> faults, double commandsPerSecond) {
    public PlannedCohort {
        faults = List.copyOf(faults);
    }
}
