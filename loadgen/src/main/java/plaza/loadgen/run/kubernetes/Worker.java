package plaza.loadgen.run.kubernetes;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.report.merge.ShardReport;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.kubernetes.WorkerLog.Heartbeat;
import plaza.loadgen.spec.workload.ShardId;

/** All that is known of one shard's worker, until it has given a report or a reason why there is none. */
final class Worker {
    private final ShardId shardId;
    private @Nullable Pod pod;
    private @Nullable Heartbeat heartbeat;
    private @Nullable Report report;
    private String failure = "";
    private String logError = "";
    private boolean hadSecondPod;

    Worker(ShardId shardId) {
        this.shardId = shardId;
    }

    /** Takes the pods that have this worker's index now. The first ever seen is the worker. */
    void observe(List<Pod> pods, ClusterClient cluster) {
        Pod known = pod;
        Pod current = pods.stream()
                .filter(candidate -> known == null || candidate.name().equals(known.name()))
                .findFirst()
                .orElse(null);
        hadSecondPod |= pods.size() > (current == null ? 0 : 1);
        if (isSettled()) {
            return;
        }
        if (current == null) {
            failure = known == null ? "" : Pod.DELETED;
            return;
        }
        pod = current;
        if (current.hasEnded()) {
            collect(current, cluster);
        }
    }

    boolean hasCpuLimit() {
        return pod != null && pod.hasCpuLimit();
    }

    void onHeartbeat(Heartbeat latest) {
        heartbeat = latest;
    }

    /** Settles a worker that is no longer waited for. */
    void giveUp(String whyNoPod, String whyNoLonger) {
        if (isSettled()) {
            return;
        }
        if (pod == null) {
            failure = "never started (" + whyNoPod + ")";
        } else if (pod.hasEnded()) {
            failure = pod.howItEnded() + ", and its log could not be read (" + logError + ")";
        } else {
            failure = pod.isRunning() ? "had not reported " + whyNoLonger : "never started (" + pod.whyWaiting() + ")";
        }
    }

    boolean isSettled() {
        return report != null || !failure.isEmpty();
    }

    boolean isWaiting() {
        return !isSettled() && (pod == null || !(pod.isRunning() || pod.hasEnded()));
    }

    Optional<Pod> runningPod() {
        return Optional.ofNullable(pod).filter(known -> !isSettled() && known.isRunning());
    }

    Optional<String> whyWaiting() {
        return Optional.ofNullable(pod).filter(known -> isWaiting()).map(Pod::whyWaiting);
    }

    ShardId shardId() {
        return shardId;
    }

    Optional<Heartbeat> heartbeat() {
        return Optional.ofNullable(heartbeat);
    }

    Optional<ShardReport> report() {
        return Optional.ofNullable(report).map(own -> new ShardReport(toString(), own));
    }

    /** The sentence that says why there is no report, once that is settled. */
    Optional<String> failure() {
        if (failure.isEmpty()) {
            return Optional.empty();
        }
        String lastHeard = heartbeat == null
                ? ""
                : " It was last heard from at " + heartbeat.seconds() + " s, with " + heartbeat.clients() + " clients.";
        return Optional.of(PlainText.of(this + " " + failure.replaceFirst("\\.$", "") + "." + lastHeard));
    }

    /** Whether Kubernetes made a second pod for this shard, as it may on rare occasions. */
    boolean hadSecondPod() {
        return hadSecondPod;
    }

    @Override
    public String toString() {
        return "Worker " + shardId + (pod == null ? "" : " (pod " + pod.name() + ")");
    }

    private void collect(Pod ended, ClusterClient cluster) {
        String log = cluster.log(ended.name()).orElse(null);
        if (log == null) {
            logError = cluster.lastError();
            return;
        }
        log.lines().flatMap(line -> WorkerLog.heartbeatIn(line).stream()).forEach(this::onHeartbeat);
        try {
            report = WorkerLog.reportIn(log).orElse(null);
        } catch (InputException e) {
            failure = "left a report that cannot be read. " + e.getMessage();
            return;
        }
        if (report == null) {
            failure = log.contains("java.lang.OutOfMemoryError")
                    ? "ran out of memory (OutOfMemoryError). Raise --worker-memory, or use more workers"
                    : ended.howItEnded()
                            + WorkerLog.lastMessageIn(log)
                                    .map(words -> ". It said: " + words)
                                    .orElse("");
        }
    }
}
