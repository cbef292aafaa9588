package plaza.loadgen.run.live;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import plaza.loadgen.report.merge.ShardMerge;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Shard;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.spec.workload.ShardId;

/**
 * When a run was to begin, and how much later it did. A late run keeps its whole schedule, shifted: catching up would
 * connect its clients all at once.
 */
record StartTime(Instant at, Duration late) {
    private static final Duration STOP_CHECK_INTERVAL = Duration.ofMillis(50);

    static StartTime now(GeneratorSettings generator) {
        Instant now = Instant.now();
        Instant agreed = generator.startAt();
        if (agreed == null) {
            return new StartTime(now, Duration.ZERO);
        }
        Duration late = Duration.between(agreed, now).truncatedTo(ChronoUnit.MILLIS);
        return new StartTime(agreed, late.isNegative() ? Duration.ZERO : late);
    }

    /** Returns {@code ahead} of the agreed instant, or at once if there is none or the supervisor wants a stop. */
    static void await(GeneratorSettings generator, Duration ahead, Supervisor supervisor) {
        Instant agreed = generator.startAt();
        while (agreed != null && !supervisor.wantsStop()) {
            Duration left = Duration.between(Instant.now(), agreed).minus(ahead);
            if (left.isNegative()) {
                return;
            }
            LockSupport.parkNanos((left.compareTo(STOP_CHECK_INTERVAL) < 0 ? left : STOP_CHECK_INTERVAL).toNanos());
        }
    }

    Optional<String> warning() {
        return late.compareTo(ShardMerge.NOTICEABLY_LATE) > 0
                ? Optional.of("The run started " + Amounts.format(late) + " late: --start-at was " + at + ".")
                : Optional.empty();
    }

    Shard shard(ShardId shardId, LivePlan plan) {
        return new Shard(
                shardId,
                plan.workload().stages().clientsInAll(),
                plan.generator().startAt() != null,
                late);
    }
}
