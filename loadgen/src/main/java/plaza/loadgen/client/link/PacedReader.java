package plaza.loadgen.client.link;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** The reading end of a socket, which can take frames slowly or not at all. While anything waits, the socket is not read. */
final class PacedReader {
    private record Unread(boolean isFrame, Runnable read) {}

    private final Consumer<Boolean> setReading;
    private final Deque<Unread> unread = new ArrayDeque<>(1);
    private long frameGapNanos;
    private long nextReadNanos = Long.MIN_VALUE;

    PacedReader(Consumer<Boolean> setReading) {
        this.setReading = setReading;
    }

    /** Sets the time that reading a frame takes: 0 for a healthy reader, and {@link Long#MAX_VALUE} for a wedged one. */
    void pace(long gapNanos, long nowNanos) {
        frameGapNanos = gapNanos;
        nextReadNanos = gapNanos == Long.MAX_VALUE ? Long.MAX_VALUE : nowNanos;
    }

    /** Whether what comes may be read at once, with no need to {@link #hold} it. */
    boolean isClear() {
        return frameGapNanos == 0 && unread.isEmpty();
    }

    void hold(boolean isFrame, Runnable read, long nowNanos) {
        if (unread.isEmpty()) {
            setReading.accept(false);
            nextReadNanos = Math.max(nextReadNanos, nowNanos);
        }
        unread.add(new Unread(isFrame, read));
    }

    long nextDueNanos() {
        return unread.isEmpty() ? Long.MAX_VALUE : nextReadNanos;
    }

    void readDue(long nowNanos) {
        while (nextDueNanos() <= nowNanos) {
            Unread next = unread.remove();
            nextReadNanos += next.isFrame() ? frameGapNanos : 0;
            if (unread.isEmpty()) {
                setReading.accept(true);
            }
            next.read().run();
        }
    }
}
