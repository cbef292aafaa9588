package plaza.loadgen.run.kubernetes;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.support.Version;
import plaza.engine.text.InputException;
import plaza.loadgen.report.merge.ShardMerge;
import plaza.loadgen.report.merge.ShardReport;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Machine;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.Schedule;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.spec.workload.ArrivalSequence;
import plaza.loadgen.spec.workload.ClientAssignment;
import plaza.loadgen.spec.workload.ShardId;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** Makes one report of what a run's workers came to, even if none of them reported. */
final class ClusterReport {
    private ClusterReport() {}

    static Report of(JobPlan plan, List<Worker> workers, Duration elapsed, boolean wasInterrupted) {
        List<ShardReport> parts =
                workers.stream().flatMap(worker -> worker.report().stream()).toList();
        Report.Builder report = merged(parts, plan, elapsed);
        if (wasInterrupted) {
            report.partial(true);
        }

        for (Worker worker : workers) {
            worker.failure().ifPresent(why -> addLoss(plan, worker.shardId(), report.invalid(why)));
            if (worker.hadSecondPod()) {
                report.invalid(worker + " was given a second pod, whose load is not in the figures.");
            }
        }
        if (workers.stream().anyMatch(Worker::hasCpuLimit)) {
            report.warning(
                    "The workers had a CPU limit, from the pod template or a LimitRange. Throttling looks like latency.");
        }
        if (!parts.stream().map(part -> part.report().run()).allMatch(run -> isOf(plan.workload(), run))) {
            report.invalid("The workers ran another workload than was asked for. Build the image from plaza "
                    + Version.current() + ".");
        }
        return report.build();
    }

    private static Report.Builder merged(List<ShardReport> parts, JobPlan plan, Duration elapsed) {
        if (parts.isEmpty()) {
            return unmeasured(plan, elapsed)
                    .invalid("No worker reported: "
                            + Amounts.count(plan.workload().stages().clientsInAll(), "client")
                            + " planned, 0 delivered.");
        }
        try {
            return ShardMerge.builder(parts, "");
        } catch (InputException misfit) {
            return unmeasured(plan, elapsed).invalid("The workers' reports cannot be merged. " + misfit.getMessage());
        }
    }

    private static boolean isOf(Workload workload, Run run) {
        return run.seed() == workload.seed()
                && run.workload().entrySet().containsAll(workload.description().entrySet());
    }

    /** A lost worker's clients were requested all the same. */
    private static void addLoss(JobPlan plan, ShardId shard, Report.Builder report) {
        Workload workload = plan.workload();
        long[] counts =
                workload.stages().arrivals() == null ? clientsByCohort(plan, shard) : arrivalsByCohort(plan, shard);
        for (int cohort = 0; cohort < counts.length; cohort++) {
            Tally requested = new Tally();
            requested.add(Clients.REQUESTED, counts[cohort]);
            report.cohort(workload.cohortNames().get(cohort), requested);
        }
    }

    private static long[] clientsByCohort(JobPlan plan, ShardId shard) {
        long[] counts = new long[plan.workload().cohorts().size()];
        ClientAssignment assignment =
                new ClientAssignment(plan.workload(), plan.targets().size());
        for (int client : assignment.clientsOf(shard.index(), shard.count())) {
            counts[assignment.cohortOf(client)]++;
        }
        return counts;
    }

    private static long[] arrivalsByCohort(JobPlan plan, ShardId shard) {
        long[] counts = new long[plan.workload().cohorts().size()];
        for (int target = 0; target < plan.targets().size(); target++) {
            ArrivalSequence arrivals = new ArrivalSequence(plan.workload())
                    .part(target, plan.targets().size())
                    .part(shard.index(), shard.count());
            Stream.generate(arrivals::next).takeWhile(Objects::nonNull).forEach(arrival -> counts[arrival.cohort()]++);
        }
        return counts;
    }

    private static Report.Builder unmeasured(JobPlan plan, Duration elapsed) {
        Stages stages = plan.workload().stages();
        Run run = new Run(
                Version.current(),
                plan.workload().seed(),
                plan.targets().stream().map(Target::toString).collect(Collectors.joining(" ")),
                Run.Mode.LIVE,
                plan.startAt(),
                new Schedule(
                        stages.ramp(),
                        stages.warmUp(),
                        stages.total().minus(stages.ramp()),
                        elapsed.isNegative() ? Duration.ZERO : elapsed),
                plan.workload().description(),
                plan.workload().plan(),
                Map.of(),
                Machine.current(),
                null);
        return Report.builder(run);
    }
}
