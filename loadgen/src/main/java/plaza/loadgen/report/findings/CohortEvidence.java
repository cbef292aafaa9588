package plaza.loadgen.report.findings;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.spec.workload.FaultSchedule;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.PlannedCohort;

/**
 * What one cohort measured, and what was done to it on purpose.
 *
 * @param wasHeldUp whether the generator or a server fell behind, which gives any cohort stalls and underruns
 */
record CohortEvidence(Evidence run, String name, Figures figures, boolean wasHeldUp) {
    String quotedName() {
        return PlainText.quoted(name);
    }

    /** Empty for a report that has no plan. */
    Optional<PlannedCohort> plan() {
        return Optional.ofNullable(run.report().run().plan()).flatMap(plan -> plan.cohort(name));
    }

    /** Clear, for a report that has no plan. */
    Impairment link() {
        return plan().map(PlannedCohort::link).orElse(Impairment.NONE);
    }

    /** The faults of one kind whose time came before the run or the clients' stay ended. */
    List<FaultSchedule> faults(FaultSchedule.Kind trouble) {
        Duration elapsed = run.report().run().schedule().elapsed();
        Duration longestStay = run.report()
                .run()
                .arrivals()
                .map(arrivals -> arrivals.stay().longest())
                .filter(stay -> stay.compareTo(elapsed) < 0)
                .orElse(elapsed);
        return plan().stream()
                .flatMap(cohort -> cohort.faults().stream())
                .filter(fault -> fault.kind() == trouble)
                .filter(fault -> fault.after() == null || fault.after().compareTo(longestStay) < 0)
                .toList();
    }

    long count(Counter counter) {
        return figures.count(counter);
    }

    long stalls() {
        return figures.histogram(Metric.STALL_RUN).count();
    }

    boolean isNoticeable(Counter counter) {
        return count(counter) > Evidence.NOTICEABLE_SHARE * count(Counter.FRAMES);
    }

    /** Stalls, rebuilds, divergences and closes. */
    long incidents() {
        return stalls() + count(Counter.REBUILDS) + count(Counter.DIVERGENCES) + figures.closeCount();
    }

    boolean wasHarmed() {
        return incidents() > 0 || isNoticeable(Counter.UNDERRUNS) || isNoticeable(Counter.LOST_FRAMES);
    }
}
