package plaza.loadgen.report.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import java.time.Duration;
import plaza.loadgen.spec.workload.ShardId;

/**
 * One generator's part in a run, as its report tells it.
 *
 * @param plannedClients the clients of the whole run, over all its shards
 * @param aligned whether the run's start is an instant that every shard was given
 * @param late how long after that instant this shard started
 */
public record Shard(
        @JsonUnwrapped ShardId id,
        long plannedClients,
        boolean aligned,

        @JsonProperty("late_ms") @JsonSerialize(converter = WholeMillis.class)
        Duration late) {}
