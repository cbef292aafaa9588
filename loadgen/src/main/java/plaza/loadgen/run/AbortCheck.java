package plaza.loadgen.run;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.client.GroupReading;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.threshold.EarlyFailure;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** Ends a run once one of its thresholds can no longer hold. */
final class AbortCheck implements RunMonitor {
    /** A client's frames may be of ticks from a little before it joined, and until a little after the planned end. */
    private static final double MARGIN_SECONDS = 5;

    private final RunLog log;
    private final List<EarlyFailure> failures;
    private final double mostFrames;
    private @Nullable Threshold failed;

    AbortCheck(RunLog log, List<EarlyFailure> failures, List<? extends ServerMonitor> servers) {
        this.log = log;
        this.failures = failures;
        mostFrames = failures.isEmpty() ? 0 : mostFrames(log.workload(), servers);
    }

    @Override
    public void onProgress(Progress progress, List<GroupReading> readings) {
        if (progress.elapsed().compareTo(progress.planned()) < 0) {
            failed = failures.stream()
                    .filter(failure -> failure.isCertain(log::figuresOf, this::mostSamples))
                    .map(EarlyFailure::threshold)
                    .findFirst()
                    .orElse(null);
        }
    }

    @Override
    public boolean endsRun() {
        return failed != null;
    }

    @Override
    public void addTo(Report.Builder report) {
        if (failed != null) {
            report.abortedBy(failed.toString());
        }
    }

    private double mostSamples(Metric metric) {
        if (metric.equals(Metric.JOIN_TIME)) {
            return (double) log.workload().stages().joins();
        }
        return metric.equals(Metric.FRAME_LATENCY) ? mostFrames : Double.POSITIVE_INFINITY;
    }

    /** One for each tick and client, or two over a link that duplicates. It counts the clients of every shard. */
    private static double mostFrames(Workload workload, List<? extends ServerMonitor> servers) {
        double tickRateHz = servers.stream()
                .mapToDouble(server -> server.tickRateHz().orElse(Double.POSITIVE_INFINITY))
                .max()
                .orElse(Double.POSITIVE_INFINITY);
        Stages stages = workload.stages();
        Duration stay = stages.arrivals() == null
                ? stages.total()
                : stages.arrivals().stay().longest();
        double seconds = Math.min(stay.toNanos(), stages.total().toNanos()) / 1e9 + MARGIN_SECONDS;
        boolean duplicates = workload.plan().cohorts().stream()
                .anyMatch(cohort -> cohort.link().duplicate() > 0);
        return stages.clientsInAll() * seconds * tickRateHz * (duplicates ? 2 : 1);
    }
}
