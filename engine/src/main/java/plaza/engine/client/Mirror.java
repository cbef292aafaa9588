package plaza.engine.client;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;
import plaza.engine.rules.Keys;
import plaza.engine.rules.SetDigest;
import plaza.engine.wire.Layout;
import plaza.engine.wire.RecordFormat;

/** A client's copy of the entities that it can see. Reading a key that it lacks throws. */
public final class Mirror {
    /**
     * The entities that have had an update. Among thousands of mirrors none stays in the cache, and most entities
     * stand still, so keeping these apart cuts the memory that a frame touches to a fraction.
     */
    final RowTable active;

    final RowTable resting;

    private final RecordFormat format;
    private final SetDigest digest = new SetDigest();
    /** Most frames leave the resting entities alone, and they are most of the work of a fingerprint. */
    private boolean isRestingChanged;

    private long restingFingerprint;

    Mirror(RecordFormat format) {
        this.format = format;
        active = new RowTable(format.maxWords());
        resting = new RowTable(format.maxWords());
    }

    /** How many entities it holds. */
    public int size() {
        return digest.count();
    }

    /** Every key, in ascending order. */
    public long[] keys() {
        return Stream.of(active, resting)
                .flatMapToLong(table -> IntStream.iterate(0, row -> row < table.rows.length, row -> row + table.stride)
                        .filter(table::isUsed)
                        .mapToLong(table::keyAt))
                .sorted()
                .toArray();
    }

    /** Whether it holds this key. */
    public boolean contains(long key) {
        RowTable table = tableOf(key);
        int row = table.find(Keys.index(key));
        return row >= 0 && table.keyAt(row) == key;
    }

    /** An entity's type. */
    public EntityType type(long key) {
        return layoutOf(key).type();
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
        return sumHashes(active) + sumHashes(resting);
    }

    /**
     * A quick hash of all that it holds, for comparing two mirrors of one catalog in one process. Unlike the digests it is
     * no part of the protocol, and may differ between releases. An empty mirror gives 0.
     */
    public long fingerprint() {
        if (isRestingChanged) {
            restingFingerprint = resting.fingerprint();
            isRestingChanged = false;
        }
        return active.fingerprint() + restingFingerprint;
    }

    /** Gives a key a row in {@link #resting}, in place of whatever had its index. The caller fills in every field. */
    int put(long key, int type) {
        RowTable table = tableOf(key);
        int row = table.find(Keys.index(key));
        if (row >= 0) {
            digest.remove(table.keyAt(row));
            table.remove(row);
        }
        digest.add(key);
        isRestingChanged = true;
        return resting.add(key, type);
    }

    /** The row in {@link #active} of the entity with this index and type, which is moved there if need be, or -1. */
    int rowToUpdate(int index, int type) {
        int row = active.find(index);
        if (row < 0) {
            row = activate(index);
        }
        return row >= 0 && active.typeAt(row) == type ? row : -1;
    }

    void remove(long key) {
        if (contains(key)) {
            digest.remove(key);
            isRestingChanged = true;
            tableOf(key).remove(rowOf(key));
        }
    }

    void clear() {
        active.clear();
        resting.clear();
        digest.clear();
        isRestingChanged = true;
    }

    /** Makes the mirror wrong, in a way that the next digest of keys or of values must find. */
    boolean corrupt(long choice, boolean inValues) {
        long[] keys = keys();
        if (keys.length == 0) {
            return false;
        }
        long key = keys[Math.floorMod(choice, keys.length)];
        if (inValues) {
            int field = layoutOf(key).fieldCount() - 1;
            layoutOf(key).set(tableOf(key).rows, rowOf(key) + 1, field, code(key, field) ^ 1);
            isRestingChanged = true;
        } else {
            remove(key);
        }
        return true;
    }

    private int activate(int index) {
        int from = resting.find(index);
        if (from < 0) {
            return -1;
        }
        int to = active.add(resting.keyAt(from), resting.typeAt(from));
        System.arraycopy(resting.rows, from, active.rows, to, active.stride);
        resting.remove(from);
        isRestingChanged = true;
        return to;
    }

    private long sumHashes(RowTable table) {
        long sum = 0;
        for (int row = 0; row < table.rows.length; row += table.stride) {
            if (table.isUsed(row)) {
                sum += format.layout(table.typeAt(row)).hash(table.keyAt(row), table.rows, row + 1);
            }
        }
        return sum;
    }

    private RowTable tableOf(long key) {
        return active.find(Keys.index(key)) >= 0 ? active : resting;
    }

    private int rowOf(long key) {
        if (!contains(key)) {
            throw new IllegalArgumentException("The mirror does not hold key " + key);
        }
        return tableOf(key).find(Keys.index(key));
    }

    private Layout layoutOf(long key) {
        return format.layout(tableOf(key).typeAt(rowOf(key)));
    }

    private long code(long key, int field) {
        return layoutOf(key).get(tableOf(key).rows, rowOf(key) + 1, field);
    }

    private Space space() {
        return format.catalog().schema().space();
    }
}
