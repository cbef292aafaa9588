package plaza.engine.rules;

import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.collections.LongRing;

/**
 * What one subscriber is known to hold, and so what its next frame must say.
 *
 * <p>It is fed changes, not sets, and keeps only the changes since the baseline, so its cost follows churn and not
 * the size of the view. That loses nothing: a key that changed since the baseline and is present now was missing from
 * some set that the subscriber may hold, and one that is absent now was in one.
 *
 * <p>For each frame: call {@link #rebuild} if {@link #rebuildCause} gives one, report changes through {@link #enter}
 * and {@link #leave}, send the {@link #plan}, and call {@link #sent}. {@link SetBaseline} does all that for whole sets.
 */
public final class DeltaBaseline {
    private static final long NONE = AckWindow.NONE;

    private final FrameHistory history;
    private final boolean isReliable;
    private final SetDigest digest = new SetDigest();
    private final AckWindow lastWindow = new AckWindow();
    /** The changes since the baseline: a key that entered, or the complement of one that left. */
    private final LongRing changes = new LongRing();

    private Recovery policy;
    private @Nullable FullCause requested = FullCause.JOIN;
    private long changeCount;
    private long epoch;
    private long baselineSequence = NONE;
    private long baselineStamp;
    private long baselineDigest;

    /**
     * Starts a baseline whose first frame is full.
     *
     * @param history how many frames to remember, at least 1
     * @param isReliable whether every frame arrives, in order; only {@link Recovery#PROVEN} makes use of that
     */
    public DeltaBaseline(Recovery policy, int history, boolean isReliable) {
        if (history < 1) {
            throw new IllegalArgumentException("A baseline needs a history of at least 1, not " + history);
        }
        this.policy = policy;
        this.history = new FrameHistory(history);
        this.isReliable = isReliable;
    }

    /** Why the next frame must start from nothing, or null if it need not. */
    public @Nullable FullCause rebuildCause() {
        if (requested != null) {
            return requested;
        }
        return !trustsDelivery() && baselineSequence != NONE && baselineSequence < history.sequence(0)
                ? FullCause.STALE
                : null;
    }

    /** Opens a new epoch with an empty set. An ack from the old epoch then names nothing. */
    public void rebuild() {
        forget();
        requested = null;
        epoch++;
    }

    /** Adds a key that the set lacks. */
    public void enter(long key) {
        digest.add(key);
        record(key);
    }

    /** Removes a key that the set holds. */
    public void leave(long key) {
        digest.remove(key);
        record(~key);
    }

    /** Fills in the next frame's plan. A full one lists no keys: the caller, who has the set, sends all of it. */
    public void plan(Plan plan) {
        int count = baselineSequence == NONE ? 0 : changes.size();
        plan.reset(baselineSequence, count);
        for (int i = count - 1; i >= 0; i--) {
            long change = changes.get(i);
            plan.offer(change < 0 ? ~change : change, change >= 0);
        }
    }

    /**
     * Notes that a frame went out with every change so far.
     *
     * @param stamp the caller's own mark, such as a tick, which {@link #baselineStamp} gives back
     * @param isSpare whether the frame is an extra that must not push the baseline out of history
     */
    public void sent(long sequence, long stamp, boolean isSpare) {
        history.add(sequence, stamp, digest.value(), changeCount, isSpare);
        if (trustsDelivery()) {
            moveBaselineTo(history.size() - 1);
        } else if (baselineSequence == NONE) {
            dropChangesUpTo(0);
        }
    }

    /** Takes in the subscriber's window and the digest of what it holds. */
    public void ack(long newest, long mask, long heldDigest) {
        if (policy == Recovery.NAIVE) {
            return;
        }
        lastWindow.set(newest, mask);
        if (policy == Recovery.ACK) {
            moveToContiguousBase();
            if (baselineSequence != NONE && baselineSequence == newest && baselineDigest != heldDigest) {
                requestFull(FullCause.DRIFT);
            }
            return;
        }
        int row = history.find(newest);
        if (row >= 0 && history.digest(row) != heldDigest) {
            requestFull(FullCause.DRIFT);
        } else if (row >= 0 && newest > baselineSequence) {
            moveBaselineTo(row);
        }
    }

    /** Makes the next frame a rebuild. Of several requests, the first gives the cause. */
    public void requestFull(FullCause cause) {
        if (requested == null) {
            requested = cause;
        }
    }

    /** Forgets everything but the count of epochs. */
    public void reset(FullCause cause) {
        forget();
        lastWindow.clear();
        requested = cause;
    }

    /** Changes the policy, which is a reset unless it is the same one. Says whether it was. */
    public boolean setPolicy(Recovery next) {
        boolean isChange = next != policy;
        if (isChange) {
            policy = next;
            reset(FullCause.RESUME);
        }
        return isChange;
    }

    /** The frame that the next one is a difference from, or {@link AckWindow#NONE}. */
    public long baselineSequence() {
        return baselineSequence;
    }

    /** The stamp that was given with the baseline's frame. Meaningless while there is none. */
    public long baselineStamp() {
        return baselineStamp;
    }

    /** The newest frame that an ack has made the baseline, or {@link AckWindow#NONE}. */
    public long ackedSequence() {
        return trustsDelivery() ? NONE : baselineSequence;
    }

    /** At most how many keys the next plan names, or needs sent if it is full. */
    public int plannedKeysAtMost() {
        return baselineSequence == NONE ? digest.count() : changes.size();
    }

    /** How many remembered frames the last ack's window does not hold. */
    public int unacked() {
        int unacked = 0;
        for (int row = 0; row < history.size(); row++) {
            unacked += lastWindow.holds(history.sequence(row)) ? 0 : 1;
        }
        return unacked;
    }

    /** The digest of the set as it stands. */
    public long digest() {
        return digest.value();
    }

    /** How many times the view has started from nothing, the first time included. */
    public long epoch() {
        return epoch;
    }

    /** Whether a frame counts as held as soon as it is sent. */
    public boolean trustsDelivery() {
        return policy == Recovery.NAIVE || (policy == Recovery.PROVEN && isReliable);
    }

    private void record(long change) {
        changes.add(change);
        changeCount++;
    }

    private void moveToContiguousBase() {
        if (history.size() > 0) {
            // An ack cannot show a frame from before its window, so waiting for one would never start a baseline.
            long oldest = Math.max(history.sequence(0), lastWindow.newest() - Long.SIZE);
            long first = baselineSequence == NONE ? oldest : baselineSequence + 1;
            int row = history.find(lastWindow.contiguousBase(first));
            if (row >= 0) {
                moveBaselineTo(row);
            }
        }
    }

    private void moveBaselineTo(int row) {
        baselineSequence = history.sequence(row);
        baselineStamp = history.stamp(row);
        baselineDigest = history.digest(row);
        dropChangesUpTo(row);
    }

    private void dropChangesUpTo(int row) {
        changes.dropFirst(changes.size() - (int) (changeCount - history.changes(row)));
    }

    private void forget() {
        history.clear();
        changes.clear();
        digest.clear();
        baselineSequence = NONE;
    }
}
