package plaza.loadgen.report.findings;

import java.time.Duration;
import java.util.Optional;
import plaza.engine.internal.stats.Stat;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.RebuildReason;
import plaza.loadgen.report.model.Schedule;
import plaza.loadgen.spec.workload.FaultSchedule;
import plaza.loadgen.spec.workload.Impairment;

/** The causes in what a cohort does on purpose. A fault is blamed only if it took place and did the kind of harm that it is known for. */
final class FaultCauses {
    /** A fault whose time is drawn comes within one period of this long after the client's connect. */
    private static final Duration LATEST_DRAWN_START = Duration.ofSeconds(2);

    private FaultCauses() {}

    /** Clients count their pauses, so this needs no plan. */
    static Optional<String> paused(CohortEvidence cohort) {
        long pauses = cohort.count(Counter.PAUSES);
        boolean wereLong = cohort.figures().count(RebuildReason.BACKLOG_ON_WAKING) > 0
                || cohort.faults(FaultSchedule.Kind.PAUSE).stream()
                        .anyMatch(pause -> pause.length().toMillis() > Evidence.NOTICEABLE_MILLIS);
        return when(
                pauses > 0 && cohort.incidents() > 0 && (wereLong || hasNoOtherSuspect(cohort)),
                cohort,
                "paused " + Amounts.count(pauses, "time")
                        + ", and acknowledged nothing meanwhile. A long pause costs a stall and a rebuild; look at OnStall and CloseStalledAfter.");
    }

    static Optional<String> slowReaders(CohortEvidence cohort) {
        return when(
                tookPlace(cohort, FaultSchedule.Kind.SLOW)
                        && (cohort.stalls() > 0 || cohort.count(Counter.UNDERRUNS) > 0),
                cohort,
                "read slower than frames came, on purpose. Look at LagSkipRttAllowanceMs and CloseStalledAfter for how the server treats them.");
    }

    static Optional<String> wedged(CohortEvidence cohort) {
        return when(
                tookPlace(cohort, FaultSchedule.Kind.WEDGE) && cohort.stalls() > 0,
                cohort,
                "stopped reading for good, on purpose. CloseStalledAfter decides how long the server keeps them.");
    }

    /** A client's own hanging up counts as no close, so a reconnect without a close is one. */
    static Optional<String> churn(CohortEvidence cohort) {
        return when(
                !cohort.faults(FaultSchedule.Kind.CHURN).isEmpty()
                        && cohort.count(Counter.RECONNECTS) > cohort.figures().closeCount(),
                cohort,
                "hung up and came back, on purpose. Each return costs a rebuild.");
    }

    static Optional<String> drift(CohortEvidence cohort) {
        return when(
                !cohort.faults(FaultSchedule.Kind.DRIFT).isEmpty() && cohort.count(Counter.DIVERGENCES) > 0,
                cohort,
                "corrupted their own mirrors, on purpose. Each time costs a divergence.");
    }

    /** Nothing counts these faults. One took place if its time surely came, or if nothing else could do the harm. */
    private static boolean tookPlace(CohortEvidence cohort, FaultSchedule.Kind trouble) {
        Schedule schedule = cohort.run().report().run().schedule();
        boolean isOnlySuspect = hasNoOtherSuspect(cohort)
                && cohort.plan().filter(plan -> plan.faults().size() == 1).isPresent();
        return cohort.faults(trouble).stream()
                .anyMatch(fault -> isOnlySuspect
                        || latestStart(fault).plus(schedule.ramp()).compareTo(schedule.elapsed()) < 0);
    }

    private static boolean hasNoOtherSuspect(CohortEvidence cohort) {
        return !cohort.wasHeldUp()
                && cohort.run().serverCount(Stat.SKIPPED_POOL) == 0
                && cohort.link().equals(Impairment.NONE);
    }

    private static Duration latestStart(FaultSchedule fault) {
        if (fault.after() != null) {
            return fault.after();
        }
        return fault.every() == null ? LATEST_DRAWN_START : LATEST_DRAWN_START.plus(fault.every());
    }

    private static Optional<String> when(boolean isShown, CohortEvidence cohort, String behaviour) {
        return isShown ? Optional.of("Clients in " + cohort.quotedName() + " " + behaviour) : Optional.empty();
    }
}
