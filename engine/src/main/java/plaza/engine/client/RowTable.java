package plaza.engine.client;

import java.util.Arrays;
import plaza.engine.rules.Keys;

/** Entities by index, in one open-addressed array. A row is a word for the key and type, and then the codes. */
final class RowTable {
    private static final int TYPE_SHIFT = 40;
    private static final long KEY_MASK = (1L << TYPE_SHIFT) - 1;
    private static final long PRESENT = Long.MIN_VALUE;
    private static final int WORDS_PER_CACHE_LINE = 8;

    final int stride;
    long[] rows;

    private int capacity = 8;
    private int size;

    @SuppressWarnings("UnusedVariable") // Reads that only fill the cache must go somewhere, or the compiler drops them.
    private long warmed;

    RowTable(int codeWords) {
        stride = 1 + codeWords;
        rows = new long[capacity * stride];
    }

    /** The row of an index, or the complement of the free row where it would go. */
    int find(int index) {
        for (int slot = home(index); ; slot = (slot + 1) & (capacity - 1)) {
            long head = rows[slot * stride];
            if (head == 0) {
                return ~(slot * stride);
            }
            if (Keys.index(head & KEY_MASK) == index) {
                return slot * stride;
            }
        }
    }

    boolean isUsed(int row) {
        return rows[row] != 0;
    }

    long keyAt(int row) {
        return rows[row] & KEY_MASK;
    }

    int typeAt(int row) {
        return (int) (rows[row] >>> TYPE_SHIFT) & 0xFF;
    }

    /** Gives a row to a key whose index has none. The caller fills in its codes. */
    int add(long key, int type) {
        if (size++ >= capacity - capacity / 4) {
            grow();
        }
        int row = ~find(Keys.index(key));
        rows[row] = PRESENT | (long) type << TYPE_SHIFT | key;
        return row;
    }

    /** Rows that probed past this one move back, so that the table needs no tombstones. */
    void remove(int row) {
        int mask = capacity - 1;
        int hole = row / stride;
        for (int slot = (hole + 1) & mask; isUsed(slot * stride); slot = (slot + 1) & mask) {
            if (((slot - home(Keys.index(keyAt(slot * stride)))) & mask) >= ((slot - hole) & mask)) {
                System.arraycopy(rows, slot * stride, rows, hole * stride, stride);
                hole = slot;
            }
        }
        Arrays.fill(rows, hole * stride, (hole + 1) * stride, 0);
        size--;
    }

    /** A hash of every row, whatever its place. A free row is all zeros and adds nothing, so the loop needs no branch. */
    long fingerprint() {
        long sum = 0;
        for (int row = 0; row < rows.length; row += stride) {
            sum += fingerprint(row);
        }
        return sum;
    }

    long fingerprint(int row) {
        long hash = rows[row];
        for (int word = 1; word < stride; word++) {
            hash = hash * 0x9E3779B97F4A7C15L + rows[row + word];
            hash ^= hash >>> 32;
        }
        hash *= 0xBF58476D1CE4E5B9L;
        hash = (hash ^ hash >>> 29) * 0x94D049BB133111EBL;
        return hash ^ hash >>> 32;
    }

    void clear() {
        Arrays.fill(rows, 0);
        size = 0;
    }

    /** Reads the table in order, which memory serves far faster than this many scattered look-ups, if they touch most of it. */
    void warmFor(int lookUps) {
        if (lookUps * 2 * WORDS_PER_CACHE_LINE >= rows.length) {
            long sum = 0;
            for (int word = 0; word < rows.length; word += WORDS_PER_CACHE_LINE) {
                sum += rows[word];
            }
            warmed = sum;
        }
    }

    private void grow() {
        long[] old = rows;
        capacity *= 2;
        rows = new long[capacity * stride];
        for (int row = 0; row < old.length; row += stride) {
            if (old[row] != 0) {
                System.arraycopy(old, row, rows, ~find(Keys.index(old[row] & KEY_MASK)), stride);
            }
        }
    }

    private int home(int index) {
        return (index * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(capacity - 1);
    }
}
