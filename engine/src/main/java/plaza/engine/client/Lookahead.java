package plaza.engine.client;

import plaza.engine.internal.wire.WireException;
import plaza.engine.rules.AckWindow;

/**
 * Where the next frame will put a client's entities, and how far the playout instant is on the way to it. It decodes
 * that frame into a copy of the mirror, so a client that has no lookahead pays nothing. It lasts for one connection.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag that hides a member.
public final class Lookahead {
    private final Playout playout;
    private final Mirror ahead;
    private final Cursor cursor;
    private long appliedSequence;
    private long appliedTick;
    private long appliedNanos;
    private long aheadSequence = AckWindow.NONE;
    private long startNanos;
    private long endNanos;
    private boolean followsRest;

    /** Takes a client that has been welcomed. */
    public Lookahead(Client client) {
        playout = client.welcomed().playout;
        ahead = new Mirror(playout.format);
        cursor = ahead.cursor();
    }

    /** Must hear of each frame that the client applies. */
    public void onFrameApplied(Frame frame) {
        appliedSequence = frame.sequence();
        appliedTick = frame.tick();
        appliedNanos = frame.scheduledNanos();
        aheadSequence = AckWindow.NONE;
    }

    /** The share of the way to the next frame, from 0 to 1. The other methods hold only while it is above 0. */
    public double progressAt(long nowNanos) {
        Frame next = playout.nextFrame();
        if (next == null || next.isParked() || !playout.isInSync() || next.sequence() <= appliedSequence) {
            return 0;
        }
        if (next.sequence() != aheadSequence) {
            decode(next);
        }
        long instant = Math.min(playout.instantAt(nowNanos), endNanos);
        return instant <= startNanos ? 0 : (double) (instant - startNanos) / (endNanos - startNanos);
    }

    /** Reads the keys and positions of the next frame. */
    public Cursor cursor() {
        return cursor;
    }

    /** Whether the server had nothing to send between the two frames, so that every entity stood still. */
    public boolean followsRest() {
        return followsRest;
    }

    private void decode(Frame next) {
        long ticks = (next.sequence() - appliedSequence) << next.rateClass();
        aheadSequence = next.sequence();
        followsRest = next.tick() - appliedTick > ticks;
        endNanos = next.scheduledNanos();
        startNanos = followsRest
                ? endNanos - ticks * playout.format.catalog().schema().tickPeriodNanos()
                : appliedNanos;
        // A frame that comes when its motion should be under way starts it late, and not with a jump.
        startNanos = Math.max(startNanos, playout.instantAt(next.arrivedNanos));
        ahead.copyFrom(playout.mirror);
        try {
            RecordDecoder.apply(next, playout.format, ahead);
        } catch (WireException malformed) {
            // The client reports it when it plays the frame.
            startNanos = endNanos;
        }
    }
}
