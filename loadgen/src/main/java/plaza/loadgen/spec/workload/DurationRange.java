package plaza.loadgen.spec.workload;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.util.random.RandomGenerator;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;

/** How long an arriving client stays, or a step waits. Every length between the two is as likely. */
public record DurationRange(
        @JsonProperty("shortest_ms") Duration shortest,
        @JsonProperty("longest_ms") Duration longest) {
    public DurationRange {
        if (shortest.isZero() || shortest.isNegative() || shortest.compareTo(longest) > 0) {
            throw new InputException(
                    "A stay or a wait is longer than 0s, and a range has the shorter time first. Give one like 30s or 10s..2m.");
        }
    }

    /** Reads {@code 30s} or {@code 10s..2m}. */
    public static DurationRange parse(String text) {
        String[] ends = text.split("\\.{2,}|(?<=[^\\s-])\\s*-| to ", 2);
        return new DurationRange(Units.parseDuration(ends[0]), Units.parseDuration(ends[ends.length - 1]));
    }

    Duration mean() {
        return shortest.plus(longest).dividedBy(2);
    }

    public long drawNanos(RandomGenerator random) {
        return random.nextLong(shortest.toNanos(), longest.toNanos() + 1);
    }

    @Override
    public String toString() {
        return Units.formatDuration(shortest) + (shortest.equals(longest) ? "" : ".." + Units.formatDuration(longest));
    }
}
