package plaza.loadgen.report.model;

/** The events that clients count. */
public enum Counter implements Keyed {
    /** Frames received. */
    FRAMES,
    /** Bytes of the frames received. */
    BYTES,
    ENTERS,
    LEAVES,
    UPDATES,
    /** Frames that arrived after the instant at which they were to be drawn. */
    UNDERRUNS,
    /** Lost timelines. */
    RESTARTS,
    /** Digests that did not match the mirror. */
    DIVERGENCES,
    /** Counted by {@link Tally#rebuild}. */
    REBUILDS,
    /** Updates for a key that the mirror lacks. */
    UNKNOWN_UPDATES,
    COMMANDS,
    RECONNECTS,
    PAUSES,
    PARKED_FRAMES,
    /** Digests of field values that were checked. */
    VALUE_CHECKS,
    /** Gaps in the sequence of frames. */
    LOST_FRAMES,
    /** Commands that were sent, and that the world never got. */
    COMMANDS_LOST,
    /** The part of {@link #FRAMES} that was still on its way when its client left. Rates leave it out. */
    FRAMES_AFTER_LEAVING,
    BYTES_AFTER_LEAVING;

    /** The unit that reports give this counter in. */
    public Unit unit() {
        return this == BYTES || this == BYTES_AFTER_LEAVING ? Unit.BYTES : Unit.NUMBER;
    }
}
