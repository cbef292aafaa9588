package plaza.engine.internal.interest;

/**
 * What frames have had no room for, in one cluster of one session's view. The frame stage sets the masks, and interest
 * clears a slot in all of them when its entity goes.
 */
public final class PendingSlots {
    /** The waiting slots that have waited longest. */
    public long senior;

    /** The known slots with an update that some frame had no room for. */
    public long owed;

    /** The owed slots that every frame since {@link #carriedSinceSequence} has carried. */
    public long carried;

    public long carriedSinceSequence;

    /** Where the next turn through the owed slots starts. */
    public int nextOwedSlot;

    PendingSlots() {}

    void keepOnly(long slots) {
        senior &= slots;
        owed &= slots;
        carried &= slots;
    }
}
