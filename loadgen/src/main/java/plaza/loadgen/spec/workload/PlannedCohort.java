package plaza.loadgen.spec.workload;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cohort of a {@link PlannedLoad}.
 *
 * @param share its part of the run's clients, from 0 to 1
 * @param link the run's impairment and its own together
 * @param commandsPerSecond of every kind, from each client, beside what its bot sends
 * @param bot the name of its clients' bot, if they have one
 */
@JsonPropertyOrder({"name", "share", "commandsPerSecond"})
public record PlannedCohort(
        String name,
        double share,
        Impairment link,
        List<FaultSchedule> faults,
        double commandsPerSecond,

        @JsonInclude(JsonInclude.Include.NON_NULL) @JsonSetter(nulls = Nulls.SET) @Nullable
        String bot) {
    public PlannedCohort {
        faults = List.copyOf(faults);
    }
}
