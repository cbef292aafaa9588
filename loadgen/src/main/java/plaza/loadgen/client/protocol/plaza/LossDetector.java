package plaza.loadgen.client.protocol.plaza;

/** Finds the lost frames of one connection as it goes, so that each is counted near the time of its loss. */
final class LossDetector {
    /** A frame that this many later ones have overtaken is lost, whether or not it comes. */
    static final int HORIZON = 16;

    private static final long ALL_SEEN = (1L << HORIZON) - 1;

    private long newest = -1;

    /** Bit {@code i} says that frame {@code newest - i} has come. */
    private long seen = ALL_SEEN;

    /** Takes a frame's sequence, and says how many frames it pushes over the horizon unseen. */
    long arrived(long sequence) {
        if (sequence <= newest) {
            seen |= newest - sequence < HORIZON ? 1L << (newest - sequence) : 0;
            return 0;
        }
        long advance = sequence - newest;
        int shift = (int) Math.min(advance, HORIZON);
        long lost = advance - Long.bitCount(seen >>> (HORIZON - shift));
        seen = (seen << shift | 1) & ALL_SEEN;
        newest = sequence;
        return lost;
    }

    /** How many frames within the horizon have not come. */
    int open() {
        return HORIZON - Long.bitCount(seen);
    }
}
