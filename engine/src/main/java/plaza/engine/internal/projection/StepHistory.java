package plaza.engine.internal.projection;

/**
 * How far an entity moved on each of the 16 ticks up to its last move, in one word. Each tick has four bits, the latest
 * lowest, which hold the number of bits in that tick's count of steps.
 */
final class StepHistory {
    /** Further than any compact update reaches. */
    static final long FAR = Short.MAX_VALUE;

    private static final int TICK_BITS = 4;
    private static final int TICKS = Long.SIZE / TICK_BITS;

    private StepHistory() {}

    /** Adds a move that comes this many ticks after the last. */
    static long add(long history, long ticksLater, long steps) {
        long older = ticksLater < TICKS ? history << (TICK_BITS * ticksLater) : 0;
        return older | (Long.SIZE - Long.numberOfLeadingZeros(Math.min(steps, FAR)));
    }

    /** At most how many steps the entity has made in the last so many of those ticks. */
    static long mostSteps(long history, long ticks) {
        if (ticks > TICKS) {
            return FAR;
        }
        long steps = 0;
        for (int tick = 0; tick < ticks; tick++) {
            steps += (1L << (history >>> (TICK_BITS * tick) & ((1 << TICK_BITS) - 1))) - 1;
        }
        return steps;
    }
}
