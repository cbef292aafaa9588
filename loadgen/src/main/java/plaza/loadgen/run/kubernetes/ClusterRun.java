package plaza.loadgen.run.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.support.text.Units;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.kubernetes.WorkerLog.Heartbeat;
import plaza.loadgen.spec.workload.ShardId;

/** Conducts a run on a cluster: submits the Job, follows its workers, gathers their reports and removes it. */
public final class ClusterRun {
    private static final Duration POLL = Duration.ofSeconds(2);
    /** How long after the start a worker is waited for when no other is running. */
    private static final Duration START_TIMEOUT = Duration.ofSeconds(5);
    /** How long interrupted workers have to report. It leaves time to remove the Job before the JVM must exit. */
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(15);

    /** The run's time, and the user's say in it. */
    public interface Clock {
        Instant now();

        void pause(Duration length);

        boolean isInterrupted();
    }

    private final JobPlan plan;
    private final ClusterClient cluster;
    private final Clock clock;
    private final Consumer<String> progress;
    private final List<Worker> workers;
    private final Set<String> warned = new HashSet<>();
    private boolean isClusterAnswering = true;

    /** When an interrupted run stops gathering reports. */
    private Instant reportDeadline = Instant.MAX;

    private ClusterRun(JobPlan plan, ClusterClient cluster, Clock clock, Consumer<String> progress) {
        this.plan = plan;
        this.cluster = cluster;
        this.clock = clock;
        this.progress = progress;
        int count = plan.workers().count();
        workers = IntStream.range(0, count)
                .mapToObj(index -> new Worker(new ShardId(index, count)))
                .toList();
    }

    /**
     * Throws {@link plaza.engine.text.InputException} if the Job cannot be made. Any later failure is in the report.
     *
     * @param progress takes lines for the user
     */
    public static Report run(JobPlan plan, ClusterClient cluster, Clock clock, Consumer<String> progress) {
        ClusterRun run = new ClusterRun(plan, cluster, clock, progress);
        try {
            run.submit();
            return run.follow();
        } finally {
            run.remove();
        }
    }

    private void submit() {
        Manifests manifests = new Manifests(plan);
        // The Job comes first so that no Secret ever lacks an owner. Its pods wait for their volumes.
        JsonNode job = cluster.create(manifests.job(clock.now()));
        manifests.dataOwnedBy(job).forEach(cluster::create);
        progress.accept(
                "Created job " + plan.name() + " in " + cluster + ". The load starts at " + plan.startAt() + ".");
    }

    private Report follow() {
        Instant latestStart =
                Collections.max(List.of(plan.startAt(), clock.now())).plus(START_TIMEOUT);
        do {
            clock.pause(POLL);
            observe();
            readLatestLines();
            progress.accept(status());
        } while (!clock.isInterrupted() && !hasAborted() && isWorthWaiting(latestStart));
        boolean wasInterrupted = clock.isInterrupted();
        boolean isCutShort = wasInterrupted || hasAborted();
        if (isCutShort) {
            stopWorkers();
        } else if (!clock.now().isBefore(plan.deadline())) {
            // Fetching many logs takes long, and other workers may have ended meanwhile.
            observe();
        }
        Duration elapsed = Duration.between(plan.startAt(), clock.now());
        String complaint = isClusterAnswering && workers.stream().anyMatch(Worker::isWaiting)
                ? cluster.lastWarningEvent(plan.name())
                : "";
        String silence = "the cluster stopped answering: " + cluster.lastError();
        String whyNoPod =
                isClusterAnswering ? "it got no pod" + (complaint.isEmpty() ? "" : ": " + complaint) : silence;
        String when = isCutShort ? "when the run was interrupted" : "by the deadline";
        workers.forEach(worker -> worker.giveUp(whyNoPod, isClusterAnswering ? when : when + " (" + silence + ")"));
        return ClusterReport.of(plan, workers, elapsed, wasInterrupted);
    }

    private boolean hasAborted() {
        return workers.stream()
                .flatMap(worker -> worker.report().stream())
                .anyMatch(part -> part.report().abortedBy().isPresent());
    }

    private boolean isWorthWaiting(Instant latestStart) {
        boolean mayYetStart = clock.now().isBefore(latestStart) || !isClusterAnswering;
        return clock.now().isBefore(plan.deadline())
                && workers.stream().anyMatch(worker -> !worker.isSettled() && (mayYetStart || !worker.isWaiting()));
    }

    private void observe() {
        JsonNode items = cluster.pods(plan.name()).orElse(null);
        isClusterAnswering = items != null;
        if (items == null) {
            if (!clock.isInterrupted()) {
                warn("The cluster does not answer: " + cluster.lastError());
            }
            return;
        }
        Map<Integer, List<Pod>> byShard = items.valueStream().map(Pod::new).collect(Collectors.groupingBy(Pod::shard));
        for (Worker worker : workers) {
            if (clock.now().isAfter(reportDeadline)) {
                return;
            }
            worker.observe(byShard.getOrDefault(worker.shardId().index(), List.of()), cluster);
            worker.failure().ifPresent(this::warn);
        }
    }

    private void readLatestLines() {
        if (!isClusterAnswering || runningPods().isEmpty()) {
            return;
        }
        for (String line : cluster.lastLines(plan.name())) {
            WorkerLog.warningIn(line).ifPresent(this::warn);
            WorkerLog.heartbeatIn(line)
                    .filter(heartbeat -> heartbeat.shard() < workers.size())
                    .ifPresent(heartbeat -> workers.get(heartbeat.shard()).onHeartbeat(heartbeat));
        }
    }

    private void stopWorkers() {
        progress.accept("Stopping. Should that be cut short, run: " + cluster.removalCommand(plan.name()));
        Instant until = clock.now().plus(STOP_TIMEOUT);
        reportDeadline = until.plus(STOP_TIMEOUT);
        observe();
        if (!isClusterAnswering || runningPods().isEmpty()) {
            return;
        }
        progress.accept("Stopping the workers for their partial reports.");
        if (!cluster.stop(runningPods())) {
            warn("Not every worker could be asked for its partial report: " + cluster.lastError());
            return;
        }
        while (!runningPods().isEmpty() && clock.now().isBefore(until)) {
            clock.pause(POLL.dividedBy(4));
            observe();
        }
    }

    private void remove() {
        // A Ctrl-C ends the kubectl that is running too, so one failure proves nothing.
        if (IntStream.range(0, 2).noneMatch(attempt -> cluster.remove(plan.name()))) {
            warn("The job could not be removed (" + cluster.lastError() + "). It expires by itself, or run: "
                    + cluster.removalCommand(plan.name()));
        }
    }

    private List<String> runningPods() {
        return workers.stream()
                .flatMap(worker -> worker.runningPod().stream())
                .map(Pod::name)
                .toList();
    }

    private String status() {
        List<Heartbeat> heartbeats = workers.stream()
                .filter(worker -> worker.runningPod().isPresent())
                .flatMap(worker -> worker.heartbeat().stream())
                .toList();
        long seconds = Duration.between(plan.startAt(), clock.now()).toSeconds();
        String time = seconds < 0
                ? "starts in " + -seconds + "s"
                : seconds + "s of "
                        + Units.formatDuration(plan.workload().stages().total());
        String holdUp = workers.stream()
                .flatMap(worker -> worker.whyWaiting().stream())
                .findFirst()
                .map(why -> "  (" + PlainText.of(why.replaceFirst(": .*", "")) + ")")
                .orElse("");
        return "%s  %s clients  %s frames/s  workers: %s running, %s reported, %s failed, %s waiting%s"
                .formatted(
                        time,
                        heartbeats.stream().mapToLong(Heartbeat::clients).sum(),
                        heartbeats.stream()
                                .mapToLong(Heartbeat::framesPerSecond)
                                .sum(),
                        runningPods().size(),
                        workers.stream()
                                .filter(worker -> worker.report().isPresent())
                                .count(),
                        workers.stream()
                                .filter(worker -> worker.failure().isPresent())
                                .count(),
                        workers.stream().filter(Worker::isWaiting).count(),
                        holdUp);
    }

    private void warn(String warning) {
        if (warned.add(warning)) {
            progress.accept("warning: " + PlainText.of(warning));
        }
    }
}
