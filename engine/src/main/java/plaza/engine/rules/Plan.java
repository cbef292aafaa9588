package plaza.engine.rules;

import plaza.engine.internal.support.collections.LongRing;
import plaza.engine.internal.support.collections.ScratchSet;

/** What one frame must say about a subscriber's keys. A baseline fills it, so one plan can serve many. */
public final class Plan {
    private final LongRing entered = new LongRing();
    private final LongRing left = new LongRing();
    private final ScratchSet named = new ScratchSet();
    private long baselineSequence = AckWindow.NONE;

    /** Makes an empty plan. */
    public Plan() {}

    /** Whether the subscriber must clear its mirror, after which every current key enters. */
    public boolean isFull() {
        return baselineSequence == AckWindow.NONE;
    }

    /** The frame that this one is a difference from, or {@link AckWindow#NONE} if it is full. */
    public long baselineSequence() {
        return baselineSequence;
    }

    /** How many keys enter. */
    public int enteredCount() {
        return entered.size();
    }

    /** One of the keys that enter. */
    public long entered(int index) {
        return entered.get(index);
    }

    /** How many keys leave. */
    public int leftCount() {
        return left.size();
    }

    /** One of the keys that leave. */
    public long left(int index) {
        return left.get(index);
    }

    /** Whether the key enters or leaves. */
    public boolean names(long key) {
        return named.contains(key);
    }

    void reset(long baseline, int mostKeys) {
        baselineSequence = baseline;
        entered.clear();
        left.clear();
        named.reset(mostKeys);
    }

    /** Takes a key's change, unless the plan has one for it already. */
    void offer(long key, boolean isPresent) {
        if (named.add(key)) {
            (isPresent ? entered : left).add(key);
        }
    }
}
