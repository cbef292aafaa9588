package plaza.engine.internal.support.collections;

import java.util.Arrays;

/** Puts distinct indexes in order, each with a value, in linear time and without a branch that depends on them. */
public final class IndexSorter {
    /** A bit for each index, and a bit for each of those words that is in use. */
    private long[] present = {};

    private long[] wordsInUse = {};

    /** For each word, in pairs: its bits when they were sorted, and how many indexes are in the words before it. */
    private long[] ranks = {};

    private int[] indexes = new int[64];
    private long[] values = new long[64];
    private int[] sortedIndexes = new int[64];
    private long[] sortedValues = new long[64];
    private int count;

    /** Starts afresh, for indexes of this many bits. What was added before must have been sorted. */
    public void clear(int indexBits) {
        int words = Math.max(Long.SIZE, (1 << indexBits) / Long.SIZE);
        if (words > present.length) {
            present = new long[words];
            wordsInUse = new long[words / Long.SIZE];
            ranks = new long[2 * words];
        }
        count = 0;
    }

    public void add(int index, long value) {
        if (count == indexes.length) {
            grow();
        }
        int word = index >>> 6;
        present[word] |= 1L << index;
        wordsInUse[word >>> 6] |= 1L << word;
        indexes[count] = index;
        values[count++] = value;
    }

    public int count() {
        return count;
    }

    /** Fills the first {@link #count} places of {@link #sortedIndexes} and {@link #sortedValues}. */
    public void sort() {

        for (int group = 0, before = 0; before < count; group++) {
            for (long rest = wordsInUse[group]; rest != 0; rest &= rest - 1) {
                int word = group << 6 | Long.numberOfTrailingZeros(rest);
                ranks[2 * word] = present[word];
                ranks[2 * word + 1] = before;
                before += Long.bitCount(present[word]);
                present[word] = 0;
            }
            wordsInUse[group] = 0;
        }
        for (int i = 0; i < count; i++) {
            int word = indexes[i] >>> 6;
            int place = (int) ranks[2 * word + 1] + Long.bitCount(ranks[2 * word] & ((1L << indexes[i]) - 1));
            sortedIndexes[place] = indexes[i];
            sortedValues[place] = values[i];
        }
    }

    public int[] sortedIndexes() {
        return sortedIndexes;
    }

    public long[] sortedValues() {
        return sortedValues;
    }

    private void grow() {
        indexes = Arrays.copyOf(indexes, 2 * count);
        values = Arrays.copyOf(values, 2 * count);
        sortedIndexes = new int[2 * count];
        sortedValues = new long[2 * count];
    }
}
