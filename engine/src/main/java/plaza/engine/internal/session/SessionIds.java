package plaza.engine.internal.session;

import plaza.engine.internal.support.collections.LongRing;

/** Ids of a 16-bit slot and a 16-bit generation. The slot that has been free longest is used first. */
final class SessionIds {
    private static final int SLOTS = 0xFFFF;

    private final LongRing released = new LongRing();
    private int slotsUsed;

    long take() {
        return slotsUsed < SLOTS ? (long) slotsUsed++ << 16 : released.removeFirst();
    }

    void release(long id) {
        released.add((id & ~0xFFFFL) | ((id + 1) & 0xFFFF));
    }
}
