package plaza.engine.client;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.RowLayout;
import plaza.engine.rules.Keys;
import plaza.engine.rules.SetDigest;

/** A client's copy of the entities that it can see. Reading a key that it lacks throws. */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag that hides a member.
public final class Mirror {
    /**
     * The entities that have had an update. Among thousands of mirrors none stays in the cache, and most entities
     * stand still, so keeping these apart cuts the memory that a frame touches to a fraction.
     */
    final RowTable active;

    private final RowTable resting;

    /** Where the codes of an entering entity wait for {@link #put}. */
    final long[] incoming;

    private final RecordFormat format;
    private final SetDigest digest = new SetDigest();

    // A resting row never changes, so its part in each hash is added when it comes and taken off when it goes.
    private long restingValueDigest;
    private long restingFingerprint;

    Mirror(RecordFormat format) {
        incoming = new long[format.maxWords()];
        this.format = format;
        active = new RowTable(format.maxWords(), 6);
        resting = new RowTable(format.maxWords(), 7);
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

    /** The digest of its values. */
    public long valueDigest() {
        long sum = restingValueDigest;
        for (int row = 0; row < active.rows.length; row += active.stride) {
            sum += active.isUsed(row) ? hash(active, row) : 0;
        }
        return sum;
    }

    /**
     * A quick hash of all that it holds, for comparing two mirrors of one catalog in one process. Unlike the digests it
     * is no part of the protocol, and may differ between releases. An empty mirror gives 0.
     *
     * @hidden
     */
    public long fingerprint() {

        return active.fingerprint() + restingFingerprint;
    }

    /** Makes room for entities that are about to enter, so that a new view takes one table of the right size. */
    void expect(int entities) {
        resting.reserve(entities);
    }

    /** Adds a key with the {@link #incoming} codes, which it clears, in place of whatever had its index. */
    void put(long key, int type) {
        RowTable table = tableOf(key);
        int old = table.find(Keys.index(key));
        if (old >= 0) {
            remove(table.keyAt(old));
        }
        digest.add(key);
        int row = resting.add(key, type);
        for (int word = 0; word < incoming.length; word++) {
            resting.rows[row + 1 + word] = incoming[word];
            incoming[word] = 0;
        }
        countResting(row, 1);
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
        RowTable table = tableOf(key);
        int row = table.find(Keys.index(key));
        if (row >= 0 && table.keyAt(row) == key) {
            digest.remove(key);
            if (table == resting) {
                countResting(row, -1);
            }
            table.remove(row);
        }
    }

    void clear() {
        active.clear();
        resting.clear();
        digest.clear();
        restingValueDigest = 0;
        restingFingerprint = 0;
    }

    /** Makes the mirror wrong, in a way that the next digest of keys or of values must find. */
    boolean corrupt(long choice, boolean inValues) {
        long[] keys = keys();
        if (keys.length == 0) {
            return false;
        }
        long key = keys[Math.floorMod(choice, keys.length)];
        if (inValues) {
            activate(Keys.index(key));
            int field = layoutOf(key).fieldCount() - 1;
            layoutOf(key).set(active.rows, rowOf(key) + 1, field, code(key, field) ^ 1);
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
        countResting(from, -1);
        resting.remove(from);
        return to;
    }

    private void countResting(int row, int sign) {
        restingValueDigest += sign * hash(resting, row);
        restingFingerprint += sign * resting.fingerprint(row);
    }

    private long hash(RowTable table, int row) {
        return format.layout(table.typeAt(row)).hash(table.keyAt(row), table.rows, row + 1);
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

    private RowLayout layoutOf(long key) {
        return format.layout(tableOf(key).typeAt(rowOf(key)));
    }

    private long code(long key, int field) {
        return layoutOf(key).get(tableOf(key).rows, rowOf(key) + 1, field);
    }

    private Space space() {
        return format.catalog().schema().space();
    }
}
