package plaza.loadgen.experiment.measure.timing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * What every round of an experiment does.
 *
 * @param sizes counts of clients, rising
 * @param warmUpPause between ticks of the warm-up, which leaves the JIT compilers a share of the cores
 * @param pause between timed ticks, for the workers to fall asleep
 * @param longestPerArm beyond this, more rounds are worth more than longer ones
 */
public record RoundPlan(List<Integer> sizes, Duration warmUpPause, Duration pause, Duration longestPerArm) {
    /** Of the longest round. In less, the JIT compiler is not done, and ticks take twice as long. */
    private static final double SHORTEST_SHARE = 0.7;

    private static final int ENOUGH_ROUNDS = 12;

    public static RoundPlan forOneSize(int clients) {
        return new RoundPlan(List.of(clients), Duration.ofMillis(4), Duration.ofMillis(1), Duration.ofSeconds(6));
    }

    /** Its sizes halve from the largest down to one client. */
    public static RoundPlan forSweep(int maxClients) {
        List<Integer> sizes = IntStream.iterate(maxClients, size -> size > 0, size -> size / 2)
                .sorted()
                .boxed()
                .toList();
        return new RoundPlan(sizes, Duration.ZERO, Duration.ofMillis(2), Duration.ofSeconds(10));
    }

    /** Runs as many rounds as fit. Their count never depends on their results, which would bias the verdict. */
    public List<Round> run(int arms, IntFunction<TimedArm> startArm, TimeBudget budget, Consumer<String> progress) {
        double nanosPerArm = (double) budget.leftNanos() / arms;
        double roundNanos = Math.max(
                SHORTEST_SHARE * longestPerArm.toNanos(),
                Math.min(longestPerArm.toNanos(), nanosPerArm / ENOUGH_ROUNDS));
        int planned = Math.max(2, (int) (nanosPerArm / roundNanos + 0.01));
        List<Round> rounds = new ArrayList<>();
        for (int i = 0; i < planned && !budget.isSpent(); i++) {
            progress.accept("round %s of %s, %s s left"
                    .formatted(i + 1, planned, TimeUnit.NANOSECONDS.toSeconds(budget.leftNanos())));
            Round round = new Round(this, arms);
            if (round.run(startArm, budget.share(1.0 / (planned - i)), budget)) {
                rounds.add(round);
            }
        }
        return rounds;
    }

    /** The part of a round's time that is spent warming up. */
    double warmUpShare() {
        return sizes.size() > 1 ? 0.45 : 0.78;
    }
}
