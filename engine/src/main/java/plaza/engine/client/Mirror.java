package plaza.engine.client;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.internal.wire.CompactReader;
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

    final RowTable resting;

    /** Where the codes of an entering entity wait for {@link #put}. */
    final long[] incoming;

    final KeyChanges changes = new KeyChanges();
    final CompactReader compactReader;
    /** By index, where the codes of an entity in {@link #active} start, or at most 0. */
    final IntUnaryOperator activeCodesAt;

    /** Counts the times that rows have moved, which a cursor must not outlive. */
    int version;

    private final RecordFormat format;
    private final Cursor lookUp;
    private @Nullable MirrorTexts texts;
    private final SetDigest digest = new SetDigest();

    // A resting row never changes, so its part in each hash is added when it comes and taken off when it goes.
    private long restingValueDigest;
    private long restingFingerprint;

    Mirror(RecordFormat format) {
        incoming = new long[format.maxWords()];
        this.format = format;
        compactReader = new CompactReader(format);
        active = new RowTable(format.maxWords(), 6);
        resting = new RowTable(format.maxWords(), 7);
        activeCodesAt = index -> active.find(index) + 1;
        lookUp = cursor();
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

    /** A new cursor, which works for as long as this mirror does. */
    public Cursor cursor() {
        return new Cursor(this, format);
    }

    /** Whether it holds this key. */
    public boolean contains(long key) {
        RowTable table = tableOf(key);
        int row = table.find(Keys.index(key));
        return row >= 0 && table.keyAt(row) == key;
    }

    /** An entity's type. */
    public EntityType type(long key) {
        return at(key).type();
    }

    /** An entity's first coordinate. */
    public double x(long key) {
        return at(key).x();
    }

    /** An entity's second coordinate. */
    public double y(long key) {
        return at(key).y();
    }

    /** Whether an entity has this field and the client has been sent it. A private one is sent only to the owner. */
    public boolean has(long key, Field field) {
        return at(key).has(field);
    }

    /** One of an entity's numbers. */
    public double get(long key, Field field) {
        return at(key).get(field);
    }

    /** A 64-bit integer, or an integer with a range. */
    public long getLong(long key, Field field) {
        return at(key).getLong(field);
    }

    /** A text. */
    public String getText(long key, Field field) {
        return at(key).getText(field);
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

    /**
     * The same, but of the entities alone, whatever their keys. Two that are alike count twice.
     *
     * @hidden
     */
    public long fingerprintWithoutKeys() {
        return active.fingerprintWithoutKeys() + resting.fingerprintWithoutKeys();
    }

    /** Makes room for entities that are about to enter, so that a new view takes one table of the right size. */
    void expect(int entities) {
        version++;
        resting.reserve(entities);
    }

    /** Adds a key with the {@link #incoming} codes, which it clears, in place of whatever had its index. */
    void put(long key, int type, boolean isOwned) {
        RowTable table = tableOf(key);
        int old = table.find(Keys.index(key));
        long oldKey = old < 0 ? Keys.NONE : table.keyAt(old);
        if (old >= 0) {
            removeRow(table, old);
        }
        if (old >= 0 && oldKey != key) {
            changes.left(oldKey);
        }
        if (oldKey != key) {
            changes.entered(key);
        }
        version++;
        digest.add(key);
        int row = resting.add(key, type);
        resting.setOwned(row, isOwned);
        for (int word = 0; word < incoming.length; word++) {
            resting.rows[row + 1 + word] = incoming[word];
            incoming[word] = 0;
        }
        countResting(row, 1);
    }

    /** The row in {@link #active} of the entity with this index, which is moved there if need be, or -1. */
    int rowToUpdate(int index) {
        int row = active.find(index);
        return row >= 0 ? row : activate(index);
    }

    /** The same, if the entity has this type. */
    int rowToUpdate(int index, int type) {
        int row = rowToUpdate(index);
        return row >= 0 && active.typeAt(row) == type ? row : -1;
    }

    /** Says whether a row in {@link #active} has its private fields. One that has lost them forgets them. */
    void setOwned(int row, boolean isOwned) {
        RowLayout layout = format.layout(active.typeAt(row));
        for (int rest = !isOwned && active.isOwnedAt(row) ? layout.ownerFields() : 0; rest != 0; rest &= rest - 1) {
            layout.set(active.rows, row + 1, Integer.numberOfTrailingZeros(rest), 0);
        }
        active.setOwned(row, isOwned);
    }

    MirrorTexts texts() {
        if (texts == null) {
            texts = new MirrorTexts(format.maxFields());
        }
        return texts;
    }

    void remove(long key) {
        RowTable table = tableOf(key);
        int row = table.find(Keys.index(key));
        if (row >= 0 && table.keyAt(row) == key) {
            removeRow(table, row);
            changes.left(key);
            if (texts != null) {
                texts.remove(Keys.index(key));
            }
        }
    }

    void clear() {
        for (lookUp.rewind(); lookUp.next(); ) {
            changes.left(lookUp.key());
        }
        if (texts != null) {
            texts.clear();
        }
        version++;
        active.clear();
        resting.clear();
        digest.clear();
        restingValueDigest = 0;
        restingFingerprint = 0;
    }

    /** Takes the entities of another mirror of its catalog in place of its own, without their texts. */
    void copyFrom(Mirror other) {
        clear();
        copyRows(other.active);
        copyRows(other.resting);
        changes.forget();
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
            int row = active.find(Keys.index(key));
            RowLayout layout = format.layout(active.typeAt(row));
            int field = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(layout.fieldsFor(active.isOwnedAt(row)));
            layout.set(active.rows, row + 1, field, layout.get(active.rows, row + 1, field) ^ 1);
        } else {
            remove(key);
        }
        return true;
    }

    RowTable tableOf(long key) {
        return active.find(Keys.index(key)) >= 0 ? active : resting;
    }

    private void copyRows(RowTable table) {
        for (int row = table.nextUsed(-1); row >= 0; row = table.nextUsed(row)) {
            System.arraycopy(table.rows, row + 1, incoming, 0, incoming.length);
            put(table.keyAt(row), table.typeAt(row), table.isOwnedAt(row));
        }
    }

    private void removeRow(RowTable table, int row) {
        version++;
        digest.remove(table.keyAt(row));
        if (table == resting) {
            countResting(row, -1);
        }
        table.remove(row);
    }

    private int activate(int index) {
        int from = resting.find(index);
        if (from < 0) {
            return -1;
        }
        version++;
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
        return format.layout(table.typeAt(row)).hash(table.keyAt(row), table.isOwnedAt(row), table.rows, row + 1);
    }

    private Cursor at(long key) {
        if (!lookUp.find(key)) {
            throw new IllegalArgumentException("The mirror does not hold key " + key);
        }
        return lookUp;
    }
}
