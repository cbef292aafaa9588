package plaza.loadgen.spec.workload;

import static java.util.Objects.requireNonNull;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import plaza.engine.rules.SetDigest;

/**
 * A workload's arrivals in order, worked out one at a time. Each comes at a random moment in its own share of the time:
 * even spacing would keep step with the server's tick, and give every join the same wait for it.
 */
public final class ArrivalSequence {
    /** One new client, with the place of its cohort in the workload. Times are from the start of the run. */
    public record Arrival(int id, int cohort, long joinNanos, long leaveNanos) {}

    private final Workload workload;
    private final int total;
    private final CohortSequence cohorts;

    /** Each cohort's clients are dealt to the parts by turns, starting with the part of the cohort's own number. */
    private final long[] turns;

    private final long part;
    private final long parts;
    private int nextId;

    /** All of them, which is none for a workload whose stages count clients. */
    public ArrivalSequence(Workload workload) {
        this(workload, 0, 1);
    }

    private ArrivalSequence(Workload workload, long part, long parts) {
        this.workload = workload;
        this.part = part;
        this.parts = parts;
        Arrivals arrivals = workload.stages().arrivals();
        total = arrivals == null ? 0 : arrivals.total();
        cohorts = new CohortSequence(workload.cohorts());
        turns = LongStream.range(0, workload.cohorts().size()).toArray();
    }

    /** A new sequence with one of {@code count} even parts of every cohort in this one. */
    public ArrivalSequence part(int index, int count) {
        return new ArrivalSequence(workload, part + parts * index, parts * count);
    }

    /** Null after the last. */
    public @Nullable Arrival next() {
        while (nextId < total) {
            int id = nextId++;
            int cohort = cohorts.next();
            if (turns[cohort]++ % parts == part) {
                Arrivals arrivals = requireNonNull(workload.stages().arrivals());
                RandomGenerator random = new SplittableRandom(SetDigest.mix(SetDigest.mix(~workload.seed()) + id));
                long joinNanos = arrivals.nanosUntil(id + random.nextDouble());
                return new Arrival(
                        id, cohort, joinNanos, joinNanos + arrivals.stay().drawNanos(random));
            }
        }
        return null;
    }
}
