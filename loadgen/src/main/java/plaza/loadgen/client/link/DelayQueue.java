package plaza.loadgen.client.link;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.random.RandomGenerator;
import plaza.engine.internal.wire.ByteSink;
import plaza.loadgen.spec.workload.Impairment;

/** One direction of an impaired link: data goes in, and comes out later, twice or never. */
final class DelayQueue {
    /** Linux waits at least this long, on top of a round trip, before it sends again. */
    private static final long RETRANSMISSION_NANOS = 200_000_000;
    /** Long enough for a frame or two to overtake. */
    private static final long REORDER_NANOS = 80_000_000;
    /** A router drops the datagrams that would wait longer than this for a narrow link. */
    private static final long MAX_QUEUE_NANOS = 500_000_000;

    /** Roughly what an entry takes beside its data, so that a flood of empty messages fills a queue too. */
    private static final int ENTRY_BYTES = 100;

    private record Delayed(long dueNanos, long order, int sizeBytes, Runnable delivery) {}

    private final Impairment impairment;
    private final boolean isStream;
    private final RandomGenerator random;
    private final Queue<Delayed> pending =
            new PriorityQueue<>(4, Comparator.comparingLong(Delayed::dueNanos).thenComparingLong(Delayed::order));
    private long count;
    private long heldBytes;
    private long busyUntilNanos;
    private long lastDueNanos;

    DelayQueue(Impairment impairment, boolean isStream, RandomGenerator random) {
        this.impairment = impairment;
        this.isStream = isStream;
        this.random = random;
    }

    /** Takes over what another queue still holds, when a link's impairment changes. */
    void takeOver(DelayQueue other) {
        pending.addAll(other.pending);
        count = other.count;
        heldBytes = other.heldBytes;
        lastDueNanos = other.lastDueNanos;
    }

    void send(byte[] bytes, int offset, int length, ByteSink to, long nowNanos) {
        boolean isLost = happens(impairment.loss());
        if (!isStream && (isLost || busyUntilNanos - nowNanos > MAX_QUEUE_NANOS)) {
            return;
        }
        long bandwidth = impairment.bytesPerSecond();
        busyUntilNanos =
                Math.max(busyUntilNanos, nowNanos) + (bandwidth == 0 ? 0 : length * 1_000_000_000L / bandwidth);
        byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
        Runnable delivery = () -> to.accept(copy);
        if (isStream) {
            long retransmission =
                    isLost ? RETRANSMISSION_NANOS + 2 * impairment.latency().toNanos() : 0;
            addInOrder(busyUntilNanos + retransmission + delayNanos(), length, delivery);
            return;
        }
        add(busyUntilNanos + delayNanos() + (happens(impairment.reorder()) ? REORDER_NANOS : 0), length, delivery);
        if (happens(impairment.duplicate())) {
            add(busyUntilNanos + delayNanos(), length, delivery);
        }
    }

    /** Does something after this many one-way trips, and after all data so far. */
    void signal(int trips, Runnable action, long nowNanos) {
        addInOrder(nowNanos + trips * impairment.latency().toNanos(), 0, action);
    }

    long heldBytes() {
        return heldBytes;
    }

    long nextDueNanos() {
        Delayed next = pending.peek();
        return next == null ? Long.MAX_VALUE : next.dueNanos();
    }

    void deliverDue(long nowNanos) {
        while (nextDueNanos() <= nowNanos) {
            Delayed next = pending.remove();
            heldBytes -= next.sizeBytes();
            next.delivery().run();
        }
    }

    private void addInOrder(long dueNanos, int length, Runnable delivery) {
        lastDueNanos = Math.max(lastDueNanos, dueNanos);
        add(lastDueNanos, length, delivery);
    }

    private void add(long dueNanos, int length, Runnable delivery) {
        heldBytes += length + ENTRY_BYTES;
        pending.add(new Delayed(dueNanos, count++, length + ENTRY_BYTES, delivery));
    }

    private long delayNanos() {
        long jitter = impairment.jitter().toNanos();
        return Math.max(0, impairment.latency().toNanos() + (jitter == 0 ? 0 : random.nextLong(-jitter, jitter + 1)));
    }

    private boolean happens(double chance) {
        return chance > 0 && random.nextDouble() < chance;
    }
}
