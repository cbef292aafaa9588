package plaza.loadgen.spec.workload;

import java.util.List;
import java.util.Optional;

/** What a run's clients did on purpose, as reports and captures keep it. It holds no credential. */
public record PlannedLoad(List<Stages.Stage> stages, List<PlannedCohort> cohorts) {
    public PlannedLoad {
        stages = List.copyOf(stages);
        cohorts = List.copyOf(cohorts);
    }

    public Optional<PlannedCohort> cohort(String name) {
        return cohorts.stream().filter(cohort -> cohort.name().equals(name)).findFirst();
    }

    /** Whether the stages are a ramp and then a steady load. */
    public boolean isRampThenSteady() {
        return stages.size() == 2 && stages.get(0).clients() == stages.get(1).clients();
    }
}
