package plaza.loadgen.capture.diff;

import plaza.engine.internal.support.collections.LongRing;

/** One client's steps in one capture, from when they are read until the other capture has caught up. */
final class PendingSteps {
    /** The hash of a client that has no step yet, which is that of an empty mirror. */
    private static final long NO_STEP = 0;

    private final DiffMode mode;
    /** A place, a tick and a hash for each step. Its place is its tick for a mirror, and its number for a frame. */
    private final LongRing waiting = new LongRing();

    private long newestPlace = -1;
    private long taken;

    long hash = NO_STEP;
    /** Which of the client's steps gave {@link #hash}, from 1, or 0 for none. */
    long step;
    /** The tick of the step at the place that was taken last, if it had one. */
    long tick;

    PendingSteps(DiffMode mode) {
        this.mode = mode;
    }

    void add(long stepTick, long stepHash) {
        // Ticks go back when a server starts again.
        newestPlace = mode == DiffMode.STATE ? Math.max(newestPlace, stepTick) : newestPlace + 1;
        waiting.add(newestPlace);
        waiting.add(stepTick);
        waiting.add(stepHash);
    }

    /** The place of the last step that was read, or -1. */
    long newestPlace() {
        return newestPlace;
    }

    long nextPlace() {
        return waiting.isEmpty() ? Long.MAX_VALUE : waiting.get(0);
    }

    void moveTo(long place) {
        tick = Long.MAX_VALUE;
        if (mode == DiffMode.BYTES) {
            hash = NO_STEP;
            step = 0;
        }
        while (nextPlace() <= place) {
            waiting.removeFirst();
            tick = waiting.removeFirst();
            hash = waiting.removeFirst();
            step = ++taken;
        }
    }

    /** Drops the steps that have nothing to be compared with. */
    void clear() {
        waiting.clear();
    }
}
