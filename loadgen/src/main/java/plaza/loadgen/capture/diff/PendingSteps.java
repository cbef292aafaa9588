package plaza.loadgen.capture.diff;

import plaza.engine.internal.support.collections.LongRing;

/** One client's steps in one capture, from when they are read until the other capture has caught up. */
final class PendingSteps {
    /** The hash of a client that has no step yet, which is that of an empty mirror. */
    private static final long NO_STEP = 0;

    private final StepKind kind;
    /** A place, a tick and a hash for each step. */
    private final LongRing waiting = new LongRing();

    private long newestPlace = -1;
    private long taken;

    long hash = NO_STEP;
    /** Which of the client's steps gave {@link #hash}, from 1, or 0 for none. */
    long step;
    /** The tick of the step at the place that was taken last, if it had one. */
    long tick;

    PendingSteps(StepKind kind) {
        this.kind = kind;
    }

    void add(long stepTick, long stepHash) {
        newestPlace = kind.placeAfter(newestPlace, stepTick);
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
        if (!kind.isMirror()) {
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
