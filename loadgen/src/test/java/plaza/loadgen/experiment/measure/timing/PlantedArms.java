package plaza.loadgen.experiment.measure.timing;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import plaza.engine.internal.stats.Stat;

/** Arms whose timings a test chooses, on a virtual clock that each turn advances. */
public final class PlantedArms implements IntFunction<TimedArm> {
    private static final long TURN_NANOS = 50_000_000;

    /** An arm's answer to a request. {@code turn} counts its earlier answers, those of the warm-up included. */
    public interface Timings {
        TickSample of(int arm, int clients, int turn);
    }

    /** The arm of each answer, in order. */
    final List<Integer> answered = new ArrayList<>();

    int started;
    int closed;
    long nowNanos;
    private final Timings timings;

    public PlantedArms(Timings timings) {
        this.timings = timings;
    }

    /** A turn with ten work units for each client, in which every counter moved. */
    public static TickSample sample(double tickMillis, int clients) {
        Map<Stat, Long> counters = Stream.of(Stat.values()).collect(Collectors.toMap(stat -> stat, stat -> 1L));
        return new TickSample(tickMillis, tickMillis, 10L * clients, clients, 0, 0, counters);
    }

    public TimeBudget budget(Duration length) {
        return new TimeBudget(() -> nowNanos, nowNanos + length.toNanos(), () -> false);
    }

    @Override
    public TimedArm apply(int arm) {
        started++;
        return new TimedArm() {
            private final Queue<Integer> requests = new ArrayDeque<>();
            private int turn;

            @Override
            public void request(int clients, int ticks, Duration pause) {
                requests.add(clients);
            }

            @Override
            public Optional<TickSample> await(TimeBudget budget) {
                if (budget.leftNanos() < TURN_NANOS) {
                    nowNanos += budget.leftNanos();
                    return Optional.empty();
                }
                nowNanos += TURN_NANOS;
                answered.add(arm);
                return Optional.of(timings.of(arm, requests.remove(), turn++));
            }

            @Override
            public void close() {
                closed++;
            }
        };
    }
}
