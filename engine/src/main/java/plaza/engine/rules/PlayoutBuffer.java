package plaza.engine.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Holds frames, in sequence order, until the instant that the client draws reaches their stamps. Times are in any one
 * unit.
 *
 * @param <T> what a frame is to the caller
 */
public final class PlayoutBuffer<T> {
    /** The render instant of a client that has not drawn yet, for which nothing is late or too far ahead. */
    public static final long NO_INSTANT = Long.MIN_VALUE;

    /** What became of a push. */
    public enum Push {
        /** The frame waits for its instant. */
        QUEUED,
        /** The frame's instant has passed. It is queued all the same. */
        UNDERRUN,
        /** The timeline is lost, because the frame is too far ahead of the render instant. */
        TOO_FAR_AHEAD,
        /** The timeline is lost, because the queue is past its bound. */
        OVERFLOW;

        /** Whether only the highest sequence is left in the queue. */
        public boolean lostTimeline() {
            return this == TOO_FAR_AHEAD || this == OVERFLOW;
        }
    }

    private final List<T> queue = new ArrayList<>(4);
    private final int maxQueued;
    private final long lostAhead;
    private final ToLongFunction<? super T> sequenceOf;
    private final ToLongFunction<? super T> stampOf;
    private long underruns;
    private long restarts;

    /** Makes an empty buffer that reads each frame's sequence and stamp through the two functions. */
    public PlayoutBuffer(
            int maxQueued, long lostAhead, ToLongFunction<? super T> sequenceOf, ToLongFunction<? super T> stampOf) {
        if (maxQueued < 1) {
            throw new IllegalArgumentException("maxQueued must be at least 1, not " + maxQueued);
        }
        this.maxQueued = maxQueued;
        this.lostAhead = lostAhead;
        this.sequenceOf = sequenceOf;
        this.stampOf = stampOf;
    }

    /** Queues a frame after every one whose sequence is not higher. */
    public Push push(T frame, long renderAt) {
        long sequence = sequenceOf.applyAsLong(frame);
        int place = queue.size();
        while (place > 0 && sequenceOf.applyAsLong(queue.get(place - 1)) > sequence) {
            place--;
        }
        queue.add(place, frame);

        long ahead = renderAt == NO_INSTANT ? 0 : stampOf.applyAsLong(frame) - renderAt;
        boolean isUnderrun = ahead < 0 && -ahead < lostAhead;
        if (isUnderrun) {
            underruns++;
        }
        if (ahead > lostAhead || queue.size() > maxQueued) {
            loseTimeline();
            return ahead > lostAhead ? Push.TOO_FAR_AHEAD : Push.OVERFLOW;
        }
        return isUnderrun ? Push.UNDERRUN : Push.QUEUED;
    }

    /** Takes the first frame if its stamp is at or before the render instant. */
    public @Nullable T popDue(long renderAt) {
        return !queue.isEmpty() && stampOf.applyAsLong(queue.get(0)) <= renderAt ? queue.remove(0) : null;
    }

    /** Counts a restart and keeps only the highest sequence. */
    public void loseTimeline() {
        restarts++;
        if (queue.size() > 1) {
            queue.subList(0, queue.size() - 1).clear();
        }
    }

    /** Empties the queue and counts nothing. */
    public void clear() {
        queue.clear();
    }

    /** How many frames wait. */
    public int size() {
        return queue.size();
    }

    /** A waiting frame, by its place in the queue, left where it is. */
    public T peek(int index) {
        return queue.get(index);
    }

    /** How many frames came after their instant. */
    public long underruns() {
        return underruns;
    }

    /** How many times the timeline was lost. */
    public long restarts() {
        return restarts;
    }
}
