package plaza.engine.client;

import java.util.Arrays;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;
import plaza.engine.internal.support.HeapShare;
import plaza.engine.rules.Keys;

/** Entities by index, in one open-addressed array. A row is a word for the key, type and ownership, and then the codes. */
final class RowTable {
    private static final int TYPE_SHIFT = 40;
    private static final long KEY_MASK = (1L << TYPE_SHIFT) - 1;
    private static final long OWNED = 1L << (TYPE_SHIFT + Byte.SIZE);
    private static final long PRESENT = Long.MIN_VALUE;
    private static final int WORDS_PER_CACHE_LINE = 8;

    final int stride;
    long[] rows;

    private final int mostEighthsUsed;
    private int capacity = 8;
    private int size;

    @SuppressWarnings("UnusedVariable") // Reads that only fill the cache must go somewhere, or the compiler drops them.
    private long warmed;

    /** A fuller table takes less memory, and longer to search. */
    RowTable(int codeWords, int mostEighthsUsed) {
        this.mostEighthsUsed = mostEighthsUsed;
        stride = 1 + codeWords;
        rows = new long[capacity * stride];
    }

    /** The row of an index, or the complement of the free row where it would go. */
    int find(int index) {
        for (int slot = home(index); ; slot = after(slot)) {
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

    /** Whether the row has its private fields. */
    boolean isOwnedAt(int row) {
        return (rows[row] & OWNED) != 0;
    }

    /** The type, with the bit above it set if the row is owned. */
    int typeAndOwnedAt(int row) {
        return (int) (rows[row] >>> TYPE_SHIFT) & 0x1FF;
    }

    void setOwned(int row, boolean isOwned) {
        rows[row] = isOwned ? rows[row] | OWNED : rows[row] & ~OWNED;
    }

    /** The first row in use after this one, or -1. The first of all comes after -1. */
    int nextUsed(int row) {
        for (int next = row < 0 ? 0 : row + stride; next < rows.length; next += stride) {
            if (isUsed(next)) {
                return next;
            }
        }
        return -1;
    }

    /** The same, among those whose squared distance from a point is less than this. */
    int nextNearer(int row, Space space, double x, double y, double squaredDistance) {
        if (row < 0) {
            warmFor(size);
        }
        Field xAxis = space.x();
        Field yAxis = space.y();
        int xBits = xAxis.bits();
        long xMask = (1L << xBits) - 1;
        long yMask = (1L << yAxis.bits()) - 1;
        double distance = Math.sqrt(squaredDistance);
        long left = xAxis.encode(x - distance);
        long right = xAxis.encode(x + distance);
        long bottom = yAxis.encode(y - distance);
        long top = yAxis.encode(y + distance);
        for (int next = row < 0 ? 0 : row + stride; next < rows.length; next += stride) {
            long xCode = rows[next + 1] & xMask;
            long yCode = rows[next + 1] >>> xBits & yMask;
            // One predictable branch passes over most rows. Asking first whether a row is free would be a guess each
            // time.
            boolean isInSquare = ((xCode - left) | (right - xCode) | (yCode - bottom) | (top - yCode)) >= 0;
            if (isInSquare && isUsed(next)) {
                double dx = xAxis.decode(xCode) - x;
                double dy = yAxis.decode(yCode) - y;
                if (dx * dx + dy * dy < squaredDistance) {
                    return next;
                }
            }
        }
        return -1;
    }

    /** Gives a row to a key whose index has none. The caller fills in its codes. */
    int add(long key, int type) {
        reserve(1);
        size++;
        int row = ~find(Keys.index(key));
        rows[row] = PRESENT | (long) type << TYPE_SHIFT | key;
        return row;
    }

    /** Makes room for this many more rows in one step. */
    void reserve(int more) {
        int needed = ((size + more) * 8 + mostEighthsUsed - 1) / mostEighthsUsed;
        if (needed > capacity) {
            growTo(Math.max(needed, capacity + capacity / 2));
        }
    }

    /** Rows that probed past this one move back, so that the table needs no tombstones. */
    void remove(int row) {
        int hole = row / stride;
        for (int slot = after(hole); isUsed(slot * stride); slot = after(slot)) {
            if (steps(home(Keys.index(keyAt(slot * stride))), slot) >= steps(hole, slot)) {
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

    long fingerprintWithoutKeys() {
        long sum = 0;
        for (int row = 0; row < rows.length; row += stride) {
            sum += fingerprint(rows[row] >>> TYPE_SHIFT, row);
        }
        return sum;
    }

    long fingerprint(int row) {
        return fingerprint(rows[row], row);
    }

    private long fingerprint(long head, int row) {
        long hash = head;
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

    private void growTo(int wanted) {
        HeapShare.require((long) wanted * stride * Long.BYTES, "the entities in view");
        long[] old = rows;
        capacity = wanted;
        rows = new long[capacity * stride];
        for (int row = 0; row < old.length; row += stride) {
            if (old[row] != 0) {
                System.arraycopy(old, row, rows, ~find(Keys.index(old[row] & KEY_MASK)), stride);
            }
        }
    }

    private int home(int index) {
        return (int) ((Integer.toUnsignedLong(index * 0x9E3779B9) * capacity) >>> Integer.SIZE);
    }

    private int after(int slot) {
        return slot + 1 == capacity ? 0 : slot + 1;
    }

    private int steps(int from, int to) {
        return to >= from ? to - from : to - from + capacity;
    }
}
