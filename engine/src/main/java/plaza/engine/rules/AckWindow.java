package plaza.engine.rules;

/** Which of the last 65 sequences were seen: the newest one, and a bit for each of the 64 before it. */
public final class AckWindow {
    /** Stands for "no sequence". Real sequences are never negative. */
    public static final long NONE = -1;

    private long newest = NONE;
    private long mask;

    /** Starts a window that has seen nothing. */
    public AckWindow() {}

    /** Records a sequence, and says whether that was news. One more than 64 behind the newest never is. */
    public boolean observe(long sequence) {
        if (sequence > newest) {
            long jump = sequence - newest;
            // Java takes a shift count modulo 64, so a jump of exactly 64 is made in two steps.
            mask = newest == NONE || jump > Long.SIZE ? 0 : (mask << 1 | 1) << (jump - 1);
            newest = sequence;
            return true;
        }
        if (holds(sequence) || newest - sequence > Long.SIZE) {
            return false;
        }
        mask |= 1L << (newest - 1 - sequence);
        return true;
    }

    /** Whether the window records this sequence as seen. */
    public boolean holds(long sequence) {
        long behind = newest - sequence;
        return newest != NONE
                && behind >= 0
                && behind <= Long.SIZE
                && (behind == 0 || (mask >>> (behind - 1) & 1) != 0);
    }

    /** The end of the unbroken run of seen sequences that starts at {@code first}, or {@link #NONE}. */
    public long contiguousBase(long first) {
        long next = first;
        while (holds(next)) {
            next++;
        }
        return next == first ? NONE : next - 1;
    }

    /** The highest sequence seen, or {@link #NONE}. */
    public long newest() {
        return newest;
    }

    /** Bit {@code i} says that {@code newest - 1 - i} was seen. */
    public long mask() {
        return mask;
    }

    /** Becomes the window that a peer reported. */
    public void set(long newest, long mask) {
        this.newest = newest;
        this.mask = mask;
    }

    /** Forgets everything. */
    public void clear() {
        set(NONE, 0);
    }
}
