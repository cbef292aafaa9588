package plaza.loadgen.spec.workload;

import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Deals a run's clients to its servers and then to its shards, as cards sorted by suit are dealt. Each gets an even part
 * of every cohort and of the ramp, which a client's id modulo a count does not give: cohorts take turns by id too.
 */
public final class ClientAssignment {
    private final int[] cohortOf;
    private final int[] targetOf;
    private final int[] deck;

    /** Which server a client loads does not depend on how the run is sharded. */
    public ClientAssignment(Workload workload, int targets) {
        cohortOf = workload.assignCohorts();
        targetOf = new int[cohortOf.length];
        int[] byCohort = sorted(IntStream.range(0, cohortOf.length), cohortOf);
        for (int place = 0; place < byCohort.length; place++) {
            targetOf[byCohort[place]] = place % targets;
        }
        deck = sorted(IntStream.of(byCohort), targetOf);
    }

    /** The ids of one shard's clients, in an order in which they can be dealt evenly again. */
    public int[] hand(int shard, int shards) {
        return everyNth(deck, shard, shards);
    }

    public int targetOf(int client) {
        return targetOf[client];
    }

    public int cohortOf(int client) {
        return cohortOf[client];
    }

    /** What the player at {@code seat} gets when these are dealt to {@code seats} players. */
    public static int[] everyNth(int[] clients, int seat, int seats) {
        return IntStream.iterate(seat, place -> place < clients.length, place -> place + seats)
                .map(place -> clients[place])
                .toArray();
    }

    private static int[] sorted(IntStream clients, int[] keyOf) {
        return clients.boxed()
                .sorted(Comparator.comparingInt(client -> keyOf[client]))
                .mapToInt(Integer::intValue)
                .toArray();
    }
}
