package plaza.loadgen.spec.workload;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a run's clients did on purpose, as reports and captures keep it. It holds no credential.
 *
 * @param stages none if the clients arrived at a rate
 */
public record PlannedLoad(
        List<Stages.Stage> stages,

        @JsonInclude(JsonInclude.Include.NON_NULL) @JsonSetter(nulls = Nulls.SET) @Nullable
        Arrivals arrivals,

        List<PlannedCohort> cohorts) {
    public PlannedLoad {
        stages = List.copyOf(stages);
        cohorts = List.copyOf(cohorts);
    }

    public Optional<PlannedCohort> cohort(String name) {
        return cohorts.stream().filter(cohort -> cohort.name().equals(name)).findFirst();
    }

    /** Whether the stages are a ramp and then a steady load. */
    public boolean isRampThenSteady() {
        return Stages.isRampThenSteady(stages);
    }
}
