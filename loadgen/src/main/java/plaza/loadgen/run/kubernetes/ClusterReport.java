package plaza.loadgen.run.kubernetes;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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
import plaza.loadgen.spec.endpoint.Target;
import plaza.loadgen.spec.workload.ClientAssignment;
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
        ClientAssignment assignment =
                new ClientAssignment(plan.workload(), plan.targets().size());
        for (Worker worker : workers) {
            worker.failure().ifPresent(why -> addLoss(plan.workload(), assignment, worker, report.invalid(why)));
            if (worker.hadSecondPod()) {
                report.invalid(worker + " was given a second pod, whose load is not in the figures.");
            }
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
                            + Amounts.count(plan.workload().stages().clients(), "client") + " planned, 0 delivered.");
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
    private static void addLoss(Workload workload, ClientAssignment assignment, Worker worker, Report.Builder report) {
        long[] counts = new long[workload.cohorts().size()];
        for (int client :
                assignment.clientsOf(worker.shardId().index(), worker.shardId().count())) {
            counts[assignment.cohortOf(client)]++;
        }
        for (int cohort = 0; cohort < counts.length; cohort++) {
            Tally requested = new Tally();
            requested.add(Clients.REQUESTED, counts[cohort]);
            report.cohort(workload.cohortNames().get(cohort), requested);
        }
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
