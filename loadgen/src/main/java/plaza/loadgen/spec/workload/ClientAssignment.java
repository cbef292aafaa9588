package plaza.loadgen.spec.workload;

import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Spreads a run's clients over its servers and its shards, so that each gets an even part of every cohort and of the
 * ramp. A client's id modulo a count would not do that, because cohorts take turns by id too.
 */
public final class ClientAssignment {
    private final int[] cohortOf;
    private final int[] targetOf;
    private final int[] byTargetAndCohort;

    /** Which server a client loads does not depend on how the run is sharded. */
    public ClientAssignment(Workload workload, int targets) {
        cohortOf = workload.assignCohorts();
        targetOf = new int[cohortOf.length];
        int[] byCohort = sorted(IntStream.range(0, cohortOf.length), cohortOf);
        for (int index = 0; index < byCohort.length; index++) {
            targetOf[byCohort[index]] = index % targets;
        }
        byTargetAndCohort = sorted(IntStream.of(byCohort), targetOf);
    }

    /** The ids of one shard's clients, ordered so that {@link #everyNth} splits them evenly again. */
    public int[] clientsOf(int shard, int shards) {
        return everyNth(byTargetAndCohort, shard, shards);
    }

    public int targetOf(int client) {
        return targetOf[client];
    }

    public int cohortOf(int client) {
        return cohortOf[client];
    }

    /** The client at {@code first}, and every {@code step}th one after it. */
    public static int[] everyNth(int[] clients, int first, int step) {
        return IntStream.iterate(first, index -> index < clients.length, index -> index + step)
                .map(index -> clients[index])
                .toArray();
    }

    private static int[] sorted(IntStream clients, int[] keyOf) {
        return clients.boxed()
                .sorted(Comparator.comparingInt(client -> keyOf[client]))
                .mapToInt(Integer::intValue)
                .toArray();
    }
}
