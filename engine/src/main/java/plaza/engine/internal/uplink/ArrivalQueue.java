package plaza.engine.internal.uplink;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Catalog;
import plaza.engine.internal.wire.Close;

/** Carries one connection's arrivals from its socket's thread to the game's. */
final class ArrivalQueue {
    /** Two of the largest frames. A game that leaves this much unread has stopped polling, and is better off resuming. */
    private static final long MAX_WAITING_BYTES = 2L * Catalog.MAX_FRAME_BYTES;
    /** About what an arrival takes beside its message, so that empty ones are bounded too. */
    private static final int OVERHEAD_BYTES = 64;

    private final BlockingQueue<Arrival> waiting = new LinkedBlockingQueue<>();
    private final AtomicLong waitingBytes = new AtomicLong();
    private volatile boolean hasEnded;
    private volatile boolean hasReceived;

    void opened() {
        waiting.add(new Arrival.Opened(System.nanoTime()));
    }

    void received(byte[] message) {
        hasReceived = true;
        if (waitingBytes.addAndGet(OVERHEAD_BYTES + message.length) > MAX_WAITING_BYTES) {
            ended(Close.LOST, "the client was not polled for too long");
        } else if (!hasEnded) {
            waiting.add(new Arrival.Received(message, System.nanoTime()));
        }
    }

    /** Only the first end counts, and nothing is taken after it. */
    void ended(int code, String reason) {
        if (!hasEnded) {
            hasEnded = true;
            waiting.add(new Arrival.Ended(code, reason, System.nanoTime()));
        }
    }

    boolean hasReceived() {
        return hasReceived;
    }

    @Nullable
    Arrival poll() {
        return taken(waiting.poll());
    }

    @Nullable
    Arrival await(long deadlineNanos) {
        try {
            return taken(waiting.poll(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return null;
        }
    }

    private @Nullable Arrival taken(@Nullable Arrival arrival) {
        if (arrival instanceof Arrival.Received received) {
            waitingBytes.addAndGet(-OVERHEAD_BYTES - received.message().length);
        }
        return arrival;
    }
}
