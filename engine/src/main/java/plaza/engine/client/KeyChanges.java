package plaza.engine.client;

import plaza.engine.internal.support.HeapShare;
import plaza.engine.internal.support.collections.LongRing;
import plaza.engine.internal.support.collections.ScratchSet;

/** The keys that have come into a mirror and gone out of it since its listener was last told. */
final class KeyChanges {
    /** A whole view's worth comes seldom, and thousands of clients must not keep room for it. */
    private static final int MOST_KEPT = 64;

    /** What one change may take, in the ring and in the set of {@link #tell}. */
    private static final long CHANGE_BYTES = 32;

    /** A key that came, or the complement of one that went. */
    private LongRing changes = new LongRing();

    void entered(long key) {
        HeapShare.require(changes.size() * CHANGE_BYTES, "a frame's enters and leaves");
        changes.add(key);
    }

    void left(long key) {
        changes.add(~key);
    }

    void forget() {
        changes.clear();
    }

    /** Tells of leaves and then enters. A key that a full frame has cleared and put back has done neither. */
    void tell(Mirror mirror, ClientListener listener) {
        int count = changes.size();
        ScratchSet restored = null;
        for (int i = 0; i < count; i++) {
            long change = changes.get(i);
            if (change < 0 && !mirror.contains(~change)) {
                listener.onEntityLeave(~change);
            } else if (change < 0) {
                restored = restored == null ? withRoomFor(count) : restored;
                restored.add(~change);
            }
        }
        for (int i = 0; i < count; i++) {
            long change = changes.get(i);
            if (change >= 0 && (restored == null || !restored.contains(change)) && mirror.contains(change)) {
                listener.onEntityEnter(change);
            }
        }
        if (count > MOST_KEPT) {
            changes = new LongRing();
        } else {
            changes.clear();
        }
    }

    private static ScratchSet withRoomFor(int count) {
        ScratchSet set = new ScratchSet();
        set.reset(count);
        return set;
    }
}
