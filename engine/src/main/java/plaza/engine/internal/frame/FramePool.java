package plaza.engine.internal.frame;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import plaza.engine.internal.stats.Budget;
import plaza.engine.options.EngineOptions;

/**
 * The buffers of frames that await a socket, in sizes that are powers of two. Buffers in use and spare ones together
 * stay within {@code FramePoolBudgetBytes}. Workers take and event loops give, so it locks.
 */
public final class FramePool {
    private static final int SMALLEST_BYTES = 128;

    private final Budget budget;
    private final List<Deque<OutboundMessage>> spareBySize = Stream.<Deque<OutboundMessage>>generate(ArrayDeque::new)
            .limit(Integer.SIZE)
            .toList();
    private long spareBytes;

    public FramePool(EngineOptions options, Consumer<String> warnings) {
        budget = new Budget(
                EngineOptions.FRAME_POOL_BUDGET_BYTES.name(),
                options.get(EngineOptions.FRAME_POOL_BUDGET_BYTES),
                warnings);
    }

    /** The size of the largest frame: {@code FrameBytes}, unless the pool could not hold two of those. */
    public static int largestFrameBytes(EngineOptions options) {
        return (int) Math.min(
                options.get(EngineOptions.FRAME_BYTES),
                Long.highestOneBit(options.get(EngineOptions.FRAME_POOL_BUDGET_BYTES) / 2));
    }

    /** What a frame of this length takes from the budget. */
    static int costOf(int length) {
        return Integer.highestOneBit(Math.max(length, SMALLEST_BYTES) * 2 - 1);
    }

    public synchronized Budget.Usage usage() {
        return budget.usage();
    }

    /** Counts a frame that was denied for want of room. */
    public synchronized void refuse() {
        budget.refuse();
    }

    /** Lets the collector have every spare buffer. */
    public synchronized void dropSpares() {
        dropSparesDownTo(0);
    }

    synchronized long freeBytes() {
        return budget.freeBytes();
    }

    /** A buffer for which the frame stage has seen that there is room. */
    synchronized OutboundMessage take(int length) {
        int cost = costOf(length);
        budget.take(cost);
        OutboundMessage frame = sparesOf(cost).poll();
        if (frame != null) {
            spareBytes -= cost;
            return frame;
        }
        dropSparesDownTo(budget.freeBytes());
        return new OutboundMessage(new byte[cost], this);
    }

    synchronized void give(OutboundMessage frame) {
        int cost = frame.bytes().length;
        budget.give(cost);
        spareBytes += cost;
        sparesOf(cost).push(frame);
    }

    private void dropSparesDownTo(long bytes) {
        for (int size = spareBySize.size() - 1; spareBytes > bytes; size--) {
            while (spareBytes > bytes && spareBySize.get(size).pollLast() != null) {
                spareBytes -= 1L << size;
            }
        }
    }

    private Deque<OutboundMessage> sparesOf(int cost) {
        return spareBySize.get(Integer.numberOfTrailingZeros(cost));
    }
}
