package plaza.loadgen.report.model;

import java.util.Comparator;

/**
 * What one client went through in a run.
 *
 * @param id the client's number in the whole, unsharded run
 * @param closeCode the code of the last close that the client did not ask for, or {@link #NOT_CLOSED}
 */
public record ClientRecord(
        int id, String cohort, long rebuilds, long divergences, long longestStallMicros, int closeCode) {
    /** The close code of a client that kept its session to the end. */
    public static final int NOT_CLOSED = 0;

    /** A wrong mirror is the worst that can happen, then a lost session, then rebuilds, then stalls. */
    static final Comparator<ClientRecord> WORST_FIRST = Comparator.comparingLong(ClientRecord::divergences)
            .thenComparing(ClientRecord::wasClosed)
            .thenComparingLong(ClientRecord::rebuilds)
            .thenComparingLong(ClientRecord::longestStallMicros)
            .reversed()
            .thenComparingInt(ClientRecord::id);

    public boolean wasClosed() {
        return closeCode != NOT_CLOSED;
    }

    boolean wasAffected() {
        return rebuilds > 0 || divergences > 0 || longestStallMicros > 0;
    }
}
