package plaza.loadgen.spec.workload;

import java.util.Comparator;
import java.util.stream.IntStream;
import plaza.engine.rules.SetDigest;

/**
 * Spreads a run's clients over its servers and its shards, so that each gets an even part of every cohort and of the
 * ramp. A client's id modulo a count would not do that, because cohorts take turns by id too.
 */
public final class ClientAssignment {
    private final int[] cohortOf;
    private final int[] targetOf;
    private final int[] turnOf;
    private final int[] byTargetAndCohort;
    private final boolean hasArrivals;

    /** Which server a client loads does not depend on how the run is sharded. */
    public ClientAssignment(Workload workload, int targets) {
        hasArrivals = workload.stages().arrivals() != null;
        cohortOf = workload.assignCohorts();
        targetOf = new int[cohortOf.length];
        turnOf = new int[cohortOf.length];
        int[] byCohort = sorted(IntStream.range(0, cohortOf.length), cohortOf);
        for (int index = 0; index < byCohort.length; index++) {
            targetOf[byCohort[index]] = index % targets;
            turnOf[byCohort[index]] = index / targets;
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

    /** A client's place among those of its URL, by which they take turns at its addresses. */
    public int turnOf(int client) {
        if (hasArrivals) {
            // They are dealt to cohorts and URLs as they come, and a scattered turn keeps in step with neither.
            return (int) (SetDigest.mix(client) >>> 34);
        }
        return client < turnOf.length ? turnOf[client] : client;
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
