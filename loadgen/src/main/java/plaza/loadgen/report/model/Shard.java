package plaza.loadgen.report.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import java.time.Duration;
import plaza.engine.text.InputException;

/**
 * One generator's share of a run.
 *
 * @param index which share this is, from 0
 * @param plannedClients the clients of the whole run, over all its shards
 * @param aligned whether the run's start is an instant that every shard was given
 * @param late how long after that instant this shard started
 */
public record Shard(
        int index,
        int count,
        long plannedClients,
        boolean aligned,

        @JsonProperty("late_ms") @JsonSerialize(converter = WholeMillis.class)
        Duration late) {
    public Shard {
        if (index >= count) {
            throw new InputException("There is no shard " + index + "/" + count + ".");
        }
    }

    /** The shard as the command line names it. */
    public String label() {
        return index + "/" + count;
    }
}
