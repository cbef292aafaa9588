package plaza.engine.client;

import java.util.Arrays;
import java.util.stream.IntStream;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;
import plaza.engine.rules.Keys;
import plaza.engine.rules.SetDigest;
import plaza.engine.wire.Layout;
import plaza.engine.wire.RecordFormat;

/** A client's copy of the entities that it can see. Reading a key that it lacks throws. */
public final class Mirror {
    private static final int SMALLEST_CAPACITY = 16;
    private static final int TYPE_SHIFT = 40;
    private static final long KEY_MASK = (1L << TYPE_SHIFT) - 1;
    private static final long PRESENT = Long.MIN_VALUE;

    private final RecordFormat format;
    private final SetDigest digest = new SetDigest();
    /** The words in a row: one for the key and type, then the codes. An update touches a single cache line. */
    private final int stride;

    /** An open-addressed table of rows, by index. */
    long[] rows;

    /** Where reads that are made only to fill the cache go, or the compiler would drop them. */
long touched;

private int capacity = SMALLEST_CAPACITY;

    Mirror(RecordFormat format) {
        this.format = format;
        stride = 1 + format.maxWords();
        rows = new long[capacity * stride];
    }

    /** How many entities it holds. */
    public int size() {
        return digest.count();
    }

    /** Every key, in ascending order. */
    public long[] keys() {
        return IntStream.range(0, capacity)
                .filter(slot -> rows[slot * stride] != 0)
                .mapToLong(slot -> keyAt(slot * stride))
                .sorted()
                .toArray();
    }

    /** Whether it holds this key. */
    public boolean contains(long key) {
        int row = find(Keys.index(key));
        return row >= 0 && keyAt(row) == key;
    }

    /** An entity's type. */
    public EntityType type(long key) {
        return layoutAt(rowOf(key)).type();
    }

    /** An entity's first coordinate. */
    public double x(long key) {
        Field axis = space().x();
        return axis.decode(code(key, 0) & ((1L << axis.bits()) - 1));
    }

    /** An entity's second coordinate. */
    public double y(long key) {
        return space().y().decode(code(key, 0) >>> space().x().bits());
    }

    /** One of an entity's fields. */
    public double get(long key, Field field) {
        return field.decode(code(key, 1 + type(key).indexOf(field)));
    }

    /** The digest of its keys. */
    public long keyDigest() {
        return digest.value();
    }

    /** The digest of its values, worked out afresh from what it holds. */
    public long valueDigest() {
        long sum = 0;
        for (int row = 0; row < rows.length; row += stride) {
            if (rows[row] != 0) {
                sum += layoutAt(row).hash(keyAt(row), rows, row + 1);
            }
        }
        return sum;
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

    /** The first word that {@link #find} would read. */
long peek(int index) { return rows[home(index) * stride]; }

int typeAt(int row) {
        return (int) (rows[row] >>> TYPE_SHIFT) & 0xFF;
    }

    /** Gives a key a row, in place of whatever had its index. The caller fills in every field. */
    int put(long key, int type) {
        if (size() >= capacity - capacity / 3) {
            grow();
        }
        int row = find(Keys.index(key));
        if (row >= 0) {
            digest.remove(keyAt(row));
        } else {
            row = ~row;
        }
        rows[row] = PRESENT | (long) type << TYPE_SHIFT | key;
        digest.add(key);
        return row;
    }

    void remove(long key) {
        int row = find(Keys.index(key));
        if (row < 0 || keyAt(row) != key) {
            return;
        }
        digest.remove(key);
        // Rows that probed past this one move back, so that the table needs no tombstones.
        int mask = capacity - 1;
        int hole = row / stride;
        for (int slot = (hole + 1) & mask; rows[slot * stride] != 0; slot = (slot + 1) & mask) {
            if (((slot - home(Keys.index(keyAt(slot * stride)))) & mask) >= ((slot - hole) & mask)) {
                System.arraycopy(rows, slot * stride, rows, hole * stride, stride);
                hole = slot;
            }
        }
        rows[hole * stride] = 0;
    }

    void clear() {
        Arrays.fill(rows, 0);
        digest.clear();
    }

    /** Makes the mirror wrong, in a way that the next digest of keys or of values must find. */
    boolean corrupt(long choice, boolean inValues) {
        long[] keys = keys();
        if (keys.length == 0) {
            return false;
        }
        long key = keys[Math.floorMod(choice, keys.length)];
        if (inValues) {
            int row = rowOf(key);
            int field = layoutAt(row).fieldCount() - 1;
            layoutAt(row).set(rows, row + 1, field, code(key, field) ^ 1);
        } else {
            remove(key);
        }
        return true;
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

    private long keyAt(int row) {
        return rows[row] & KEY_MASK;
    }

    private Layout layoutAt(int row) {
        return format.layout(typeAt(row));
    }

    private long code(long key, int field) {
        int row = rowOf(key);
        return layoutAt(row).get(rows, row + 1, field);
    }

    private int rowOf(long key) {
        if (!contains(key)) {
            throw new IllegalArgumentException("The mirror does not hold key " + key);
        }
        return find(Keys.index(key));
    }

    private Space space() {
        return format.catalog().schema().space();
    }
}
