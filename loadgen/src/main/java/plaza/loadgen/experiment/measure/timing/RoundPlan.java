package plaza.loadgen.experiment.measure.timing;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import plaza.loadgen.spec.Scenario;

/**
 * What every round of an experiment does.
 *
 * @param arms the scenario of each
 * @param sizes counts of clients, rising
 * @param longestWarmUp for a JIT compiler that does not come to rest sooner
 * @param turn how long the arms of one size tick in one order
 * @param turnsEachWay at each size
 */
public record RoundPlan(
        List<Scenario> arms, List<Integer> sizes, Duration longestWarmUp, Duration turn, int turnsEachWay) {
    private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(3);
    private static final Duration TURN = Duration.ofMillis(200);

    /** Two seconds in all. Beyond that, the luck of a JVM outweighs the noise of its ticks, and a new round is worth more. */
    public static RoundPlan forOneSize(List<Scenario> arms, int clients) {
        return new RoundPlan(arms, List.of(clients), LONGEST_WARM_UP, TURN, 5);
    }

    /** Its sizes halve from the largest down to one client. */
    public static RoundPlan forSweep(List<Scenario> arms, int maxClients) {
        List<Integer> sizes = IntStream.iterate(maxClients, size -> size > 0, size -> size / 2)
                .sorted()
                .boxed()
                .toList();
        return new RoundPlan(arms, sizes, LONGEST_WARM_UP, TURN, 1);
    }
}
