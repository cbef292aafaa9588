package plaza.loadgen.spec.workload;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;

/**
 * A way in which a client misbehaves on purpose, and when it does.
 *
 * @param after the first time, from the client's scheduled connect; null draws it from the seed, within one period
 * @param every the period, or null for once only
 * @param length how long it lasts, for those that last
 * @param readShare for {@link Kind#SLOW}, how many frames are read for each tick
 */
public record FaultSchedule(
        Kind kind,

        @JsonProperty("after_ms") @JsonSetter(nulls = Nulls.SET) @Nullable
        Duration after,

        @JsonProperty("every_ms") @JsonSetter(nulls = Nulls.SET) @Nullable
        Duration every,

        @JsonProperty("for_ms") Duration length,
        double readShare) {
    /** The lower-case name is the key in a scenario. */
    public enum Kind {
        /** Stops drawing and acknowledging while its socket keeps draining. */
        PAUSE,
        /** Reads slower than the stream. */
        SLOW,
        /** Stops reading for good, and goes on pinging. */
        WEDGE,
        /** Loses its connection, and resumes. */
        CHURN,
        /** Corrupts its own mirror, in its keys and in its values by turns. */
        DRIFT
    }

    private static final Duration SHORTEST_PERIOD = Duration.ofMillis(10);

    public FaultSchedule {
        if (every != null && (every.compareTo(length) <= 0 || every.compareTo(SHORTEST_PERIOD) < 0)) {
            throw new InputException(
                    "A %s of %s cannot come every %s. Make 'every' longer than 'for', and at least 10ms."
                            .formatted(Names.of(kind), Units.formatDuration(length), Units.formatDuration(every)));
        }
        if (!(readShare > 0 && readShare <= 1)) {
            throw new InputException(
                    "'read' must be above 0% and at most 100%. For a client that reads nothing, use 'wedge'.");
        }
    }

    /** As the built-in cohort with this kind of fault has it. */
    public static FaultSchedule builtIn(Kind kind) {
        return switch (kind) {
            case PAUSE -> new FaultSchedule(kind, null, Duration.ofSeconds(15), Duration.ofSeconds(5), 1);
            // Slow enough to drop a rate class, and clear for long enough to earn it back.
            case SLOW -> new FaultSchedule(kind, null, Duration.ofSeconds(30), Duration.ofSeconds(6), 0.3);
            case WEDGE -> new FaultSchedule(kind, null, null, Duration.ZERO, 1);
            case CHURN, DRIFT -> new FaultSchedule(kind, null, Duration.ofSeconds(10), Duration.ZERO, 1);
        };
    }

    @Override
    public String toString() {
        return Names.of(kind)
                + (kind == Kind.SLOW ? " at " + Units.formatPercent(readShare) : "")
                + (length.isZero() ? "" : " for " + Units.formatDuration(length))
                + (every == null ? "" : " every " + Units.formatDuration(every))
                + (after == null ? "" : " after " + Units.formatDuration(after));
    }
}
