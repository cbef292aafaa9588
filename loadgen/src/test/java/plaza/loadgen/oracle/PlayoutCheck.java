package plaza.loadgen.oracle;

import java.util.BitSet;
import java.util.function.LongSupplier;
import plaza.engine.client.ClientListener;
import plaza.engine.client.DropReason;
import plaza.engine.client.Frame;

/**
 * Holds one client to playing its frames once each, in order and on time, and to reporting an underrun or a restart
 * when there is one and only then.
 */
final class PlayoutCheck implements ClientListener {
    private static final long DELAY_NANOS = 2 * Trial.TICK_NANOS;
    private static final long LOST_AHEAD_NANOS = 3_000_000_000L;
    private static final int LONGEST_BACKLOG = 128;
    private static final long UNKNOWN = Long.MIN_VALUE;

    /** The client's estimate of the transit is known only within bounds, so near an edge either outcome is right. */
    private enum Duty {
        MUST,
        MAY,
        MUST_NOT;

        static Duty of(boolean isSurelyDue, boolean isPerhapsDue) {
            return isSurelyDue ? MUST : isPerhapsDue ? MAY : MUST_NOT;
        }
    }

    private final int id;
    private final LongSupplier clockNanos;
    private final BitSet arrived = new BitSet();
    private final TransitBounds transit = new TransitBounds();

    private long newestArrivedNanos;
    private long newestScheduledNanos;
    private int lastSequence;
    /** When a frame last came or was played, or the client woke: all that can make a frame due at once. */
    private long lastEventNanos;

    private Duty underrun = Duty.MUST_NOT;
    private Duty restart = Duty.MUST_NOT;
    private boolean isDropped;
    private boolean isRestarting;

    private boolean isPaused;
    /** The instant that was drawn when the pause began lies between these two. */
    private long earliestPausedNanos;

    private long latestPausedNanos;

    PlayoutCheck(int id, LongSupplier clockNanos) {
        this.id = id;
        this.clockNanos = clockNanos;
    }

    void beforePause() {
        if (!isPaused) {
            isPaused = true;
            restart = Duty.MUST_NOT;
            notePausedInstant();
        }
    }

    void beforeWaking() {
        isPaused = false;
        lastEventNanos = clockNanos.getAsLong();
    }

    @Override
    public void onWelcome(long sessionId, boolean isResumed, long nowNanos) {
        arrived.clear();
        transit.clear();
        lastSequence = -1;
        isDropped = true;
        earliestPausedNanos = UNKNOWN;
    }

    @Override
    public void onFrameArrived(Frame frame) {
        require(underrun != Duty.MUST, "a late frame was not counted as an underrun");
        require(isPaused || restart != Duty.MUST, "a lost timeline brought no restart");
        require(!arrived.get((int) frame.sequence()), "a frame was taken twice");
        if (frame.sequence() >= arrived.length()) {
            newestArrivedNanos = frame.arrivedNanos();
            newestScheduledNanos = frame.scheduledNanos();
        }
        arrived.set((int) frame.sequence());
        lastEventNanos = frame.arrivedNanos();
        isRestarting = false;

        if (!isPaused) {
            expectOnArrival(frame);
        }
        transit.add(frame.arrivedNanos(), frame.scheduledNanos());
        if (isPaused) {
            expectOnWaking();
        }
    }

    @Override
    public void onFrameApplied(Frame frame, long atNanos) {
        require(!isPaused, "a frame was played during a pause");
        require(restart != Duty.MUST, "a frame of a lost timeline was played");
        require(frame.sequence() > lastSequence, "a frame was played after a later one");
        require(
                isDropped || arrived.nextSetBit(lastSequence + 1) == frame.sequence(),
                "a frame overtook one that waited");
        require(atNanos == clockNanos.getAsLong(), "a frame was not played when it is said to have been");
        long waitNanos = atNanos - frame.scheduledNanos() - DELAY_NANOS;
        require(isRestarting || waitNanos >= transit.leastNanos(), "a frame was played early");
        require(atNanos == lastEventNanos || waitNanos <= transit.mostNanos(), "a frame was played late");
        lastSequence = (int) frame.sequence();
        lastEventNanos = atNanos;
        isDropped = false;
        isRestarting = false;
    }

    @Override
    public void onUnderrun() {
        require(underrun != Duty.MUST_NOT, "a frame in time was counted as an underrun");
        underrun = Duty.MUST_NOT;
    }

    @Override
    public void onRestart() {
        require(restart != Duty.MUST_NOT, "it restarted with its timeline whole");
        restart = Duty.MUST_NOT;
        isRestarting = true;
        lastSequence = arrived.length() - 2;
        transit.clear();
        transit.add(newestArrivedNanos, newestScheduledNanos);
    }

    @Override
    public void onDivergence(Frame frame) {
        transit.clear();
        transit.add(frame.arrivedNanos(), frame.scheduledNanos());
    }

    @Override
    public void onMirrorDropped(DropReason reason, long atNanos) {
        isDropped = true;
    }

    @Override
    public void onClosed(int code, String reason, long nowNanos) {
        restart = Duty.MUST_NOT;
    }

    private void expectOnArrival(Frame frame) {
        if (transit.isEmpty()) {
            return;
        }
        long leadNanos = frame.scheduledNanos() + DELAY_NANOS - frame.arrivedNanos();
        long leastAhead = leadNanos + transit.leastNanos();
        long mostAhead = leadNanos + transit.mostNanos();
        underrun = Duty.of(mostAhead < 0 && leastAhead > -LOST_AHEAD_NANOS, leastAhead < 0);
        restart = Duty.of(leastAhead > LOST_AHEAD_NANOS, mostAhead > LOST_AHEAD_NANOS);
    }

    private void expectOnWaking() {
        if (earliestPausedNanos == UNKNOWN) {
            notePausedInstant();
        }
        restart = Duty.of(
                newestScheduledNanos - latestPausedNanos >= LOST_AHEAD_NANOS && newestArrivedNanos == lastEventNanos
                        || restart == Duty.MUST,
                newestScheduledNanos - earliestPausedNanos >= LOST_AHEAD_NANOS
                        || arrived.length() - lastSequence > LONGEST_BACKLOG);
    }

    private void notePausedInstant() {
        long nanos = clockNanos.getAsLong() - DELAY_NANOS;
        earliestPausedNanos = transit.isEmpty() ? UNKNOWN : nanos - transit.mostNanos();
        latestPausedNanos = transit.isEmpty() ? UNKNOWN : nanos - transit.leastNanos();
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(
                    "Client " + id + " at tick " + clockNanos.getAsLong() / Trial.TICK_NANOS + ": " + otherwise);
        }
    }
}
