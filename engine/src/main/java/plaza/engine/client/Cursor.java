package plaza.engine.client;

import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;
import plaza.engine.internal.wire.FieldKinds;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.RowLayout;
import plaza.engine.rules.Keys;

/**
 * A place in a mirror, from which to read one entity after another without allocating. Keep it and use it again.
 *
 * <pre>{@code
 * for (cursor.rewind(); cursor.next(); ) {
 *     draw(cursor.type(), cursor.x(), cursor.y());
 * }
 * }</pre>
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag that hides a member.
public final class Cursor {
    private static final int NOWHERE = -1;

    private final Mirror mirror;
    private final RecordFormat format;
    private RowTable table;
    private int row = NOWHERE;
    private boolean hasEnded;
    private int version;

    Cursor(Mirror mirror, RecordFormat format) {
        this.mirror = mirror;
        this.format = format;
        table = mirror.active;
        version = mirror.version;
    }

    /** Goes to before the first entity. The order means nothing, but is the same for the same frames. */
    public Cursor rewind() {
        table = mirror.active;
        row = NOWHERE;
        hasEnded = false;
        version = mirror.version;
        return this;
    }

    /** Goes to the next entity, or says that there is none. */
    public boolean next() {
        requireUnchanged();
        row = hasEnded ? NOWHERE : table.nextUsed(row);
        if (row == NOWHERE && !hasEnded && table == mirror.active) {
            table = mirror.resting;
            row = table.nextUsed(NOWHERE);
        }
        hasEnded = row == NOWHERE;
        return !hasEnded;
    }

    /**
     * Goes to the next entity whose squared distance from a point is less than this, or says that there is none. It
     * passes over the others several times faster than {@link #next} does.
     *
     * @hidden
     */
    public boolean nextNearer(double x, double y, double squaredDistance) {
        requireUnchanged();
        row = hasEnded ? NOWHERE : table.nextNearer(row, space(), x, y, squaredDistance);
        if (row == NOWHERE && !hasEnded && table == mirror.active) {
            table = mirror.resting;
            row = table.nextNearer(NOWHERE, space(), x, y, squaredDistance);
        }
        hasEnded = row == NOWHERE;
        return !hasEnded;
    }

    /** Goes to the entity with this key, or says that the mirror lacks it. */
    public boolean find(long key) {
        version = mirror.version;
        table = mirror.tableOf(key);
        row = table.find(Keys.index(key));
        hasEnded = row < 0 || table.keyAt(row) != key;
        row = hasEnded ? NOWHERE : row;
        return !hasEnded;
    }

    /** The entity's key. */
    public long key() {
        return table.keyAt(row());
    }

    /** Its type. */
    public EntityType type() {
        return layout().type();
    }

    /** Its first coordinate. */
    public double x() {
        Field axis = space().x();
        return axis.decode(code(0) & ((1L << axis.bits()) - 1));
    }

    /** Its second coordinate. */
    public double y() {
        return space().y().decode(code(0) >>> space().x().bits());
    }

    /** Whether it has this field and the client has been sent it, as it is a private one only while it is the owner. */
    public boolean has(Field field) {
        return type().fields().contains(field) && (!field.isOwnerOnly() || table.isOwnedAt(row));
    }

    /** A number. */
    public double get(Field field) {
        FieldKinds.requireNumber(field);
        return field.decode(code(placeOf(field)));
    }

    /** A 64-bit integer, or an integer with a range. */
    public long getLong(Field field) {
        FieldKinds.requireWhole(field);
        return field.hasRange() ? (long) get(field) : code(placeOf(field));
    }

    /** A text. */
    public String getText(Field field) {
        FieldKinds.requireText(field);
        int place = placeOf(field);
        return code(place) == 0 ? "" : mirror.texts().get(Keys.index(key()), place);
    }

    private int placeOf(Field field) {
        int place = 1 + type().indexOf(field);
        if (field.isOwnerOnly() && !table.isOwnedAt(row)) {
            throw new IllegalArgumentException(
                    "Field " + field + " is sent only to the owner of key " + key() + ". Check it with has().");
        }
        return place;
    }

    private long code(int place) {
        return layout().get(table.rows, row + 1, place);
    }

    private RowLayout layout() {
        return format.layout(table.typeAt(row()));
    }

    private Space space() {
        return format.catalog().schema().space();
    }

    private int row() {
        requireUnchanged();
        if (row == NOWHERE) {
            throw new IllegalStateException(
                    "The cursor is at no entity. Call next() or find() first, and check what it says.");
        }
        return row;
    }

    private void requireUnchanged() {
        if (version != mirror.version) {
            throw new IllegalStateException(
                    "The mirror has changed under the cursor. Call rewind() or find() after each poll.");
        }
    }
}
