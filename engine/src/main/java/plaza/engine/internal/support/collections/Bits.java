package plaza.engine.internal.support.collections;

import java.util.Arrays;

/** A growable set of small numbers whose words can be walked and merged without allocation. */
public final class Bits {
    private long[] words = new long[8];

    public void set(int bit) {
        reach(bit >>> 6);
        words[bit >>> 6] |= 1L << bit;
    }

    public boolean get(int bit) {
        return bit >>> 6 < words.length && (words[bit >>> 6] >>> bit & 1) != 0;
    }

    /** The lowest member at or above {@code from}, or -1. */
    public int next(int from) {
        long mask = -1L << from;
        for (int at = from >>> 6; at < words.length; at++, mask = -1) {
            if ((words[at] & mask) != 0) {
                return at << 6 | Long.numberOfTrailingZeros(words[at] & mask);
            }
        }
        return -1;
    }

    /** The highest member below {@code limit}, or -1. */
    public int previous(int limit) {
        int from = Math.min(limit, words.length << 6) - 1;
        long mask = -1L >>> ~from;
        for (int at = from >> 6; at >= 0; at--, mask = -1) {
            if ((words[at] & mask) != 0) {
                return at << 6 | (Long.SIZE - 1 - Long.numberOfLeadingZeros(words[at] & mask));
            }
        }
        return -1;
    }

    /** Moves the other set's members into this one. */
    public void takeAll(Bits other) {
        reach(other.words.length - 1);
        for (int i = 0; i < other.words.length; i++) {
            words[i] |= other.words[i];
        }
        other.clear();
    }

    public int count() {
        int count = 0;
        for (long word : words) {
            count += Long.bitCount(word);
        }
        return count;
    }

    public void clear() {
        Arrays.fill(words, 0);
    }

    private void reach(int word) {
        if (word >= words.length) {
            words = Arrays.copyOf(words, Integer.highestOneBit(word) * 2);
        }
    }
}
