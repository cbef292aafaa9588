package plaza.engine.internal.store;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import plaza.engine.api.Session;
import plaza.engine.internal.support.collections.LongRing;

/** The entities that one session owns, and those that it has gained or lost and its client may not know of yet. */
public final class Holdings {
    final Session session;
    long[] keys = {};
    int count;

    /** Pairs of a key and the first tick whose frame shows the change, oldest first. Null while no client follows them. */
    private @Nullable LongRing transfers;

    public Holdings(Session session) {
        this.session = session;
    }

    public int count() {
        return count;
    }

    public long key(int index) {
        return keys[index];
    }

    public int transferCount() {
        return transfers == null ? 0 : transfers.size() / 2;
    }

    public long transferredKey(int index) {
        return requireNonNull(transfers).get(2 * index);
    }

    /** Starts to note transfers, for a client whose view starts from nothing. */
    public void trackTransfers() {
        transfers = new LongRing();
    }

    public void ignoreTransfers() {
        transfers = null;
    }

    /** Forgets the transfers that the client is known to have been told of. */
    public void settleUpTo(long tick) {
        while (transfers != null && !transfers.isEmpty() && transfers.get(1) <= tick) {
            transfers.dropFirst(2);
        }
    }

    void noteTransfer(long key, long tick) {
        if (transfers != null) {
            transfers.add(key);
            transfers.add(tick);
        }
    }
}
