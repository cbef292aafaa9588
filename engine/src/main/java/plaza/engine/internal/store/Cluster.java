package plaza.engine.internal.store;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import plaza.engine.api.Scene;
import plaza.engine.internal.support.CacheWarmer;
import plaza.engine.internal.wire.Utf8;

/** Up to 64 entities of one cell of one room, so that any set of them is one {@code long}. */
public final class Cluster {
    public static final int SLOTS = Long.SIZE;

    private static final byte[] NO_TEXT = {};

    private final int id;
    private final int valuesPerSlot;
    private final boolean isEverywhere;

    long occupied;
    /** The slots vacated this tick. They keep their keys, and stay empty, until the tick ends. */
    long departed;

    /** The slots that were filled this tick, or whose teams changed. Every view must judge them afresh. */
    long arrived;
    /** The slots that only some teams may see. */
    private long restricted;

    private long[] teams = {};
    /** A running total that grows each tick by at least as much as any member moved. */
    double travelMetres;

    /** The slots written, and those newly filled, since projection last looked. */
    long written;

    long unprojected;

    long moved;
    double stepMetres;
    boolean isTouched;
    RoomGrid room;
    /** Its place among the clusters of its room. */
    int placeInRoom;

    int cell;

    @Nullable
    Cluster nextInCell;

    double minX;
    double minY;
    double maxX;
    double maxY;

    final double[] positions = new double[2 * SLOTS];
    final long[] keys = new long[SLOTS];
    final byte[] types = new byte[SLOTS];
    /** The bits of a number, a 64-bit integer, or the code of a text. */
    final long[] values;
    /** Beside the values, once any text has been written. */
    private byte[] @Nullable [] texts = {};

    Cluster(int id, int valuesPerSlot, boolean isEverywhere, RoomGrid room) {
        this.id = id;
        this.valuesPerSlot = valuesPerSlot;
        this.isEverywhere = isEverywhere;
        this.room = room;
        this.values = new long[SLOTS * valuesPerSlot];
    }

    public int id() {
        return id;
    }

    /** Whether it holds entities that are always visible. It is then in no cell, and has no bounds. */
    public boolean isEverywhere() {
        return isEverywhere;
    }

    /** Those of these slots that a session in this room and these teams may see. */
    public long visibleAmong(long slots, RoomGrid viewedRoom, long viewerTeams) {
        // A view may go on watching a cluster that has been emptied and given to another room.
        long visible = room == viewedRoom ? slots : 0;
        for (long rest = visible & restricted; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            long shared = teams[slot] & viewerTeams;
            visible ^= ~(shared | -shared) >>> 63 << slot;
        }
        return visible;
    }

    public long occupied() {
        return occupied;
    }

    public long departed() {
        return departed;
    }

    public long arrived() {
        return arrived;
    }

    public double travelMetres() {
        return travelMetres;
    }

    public long written() {
        return written & occupied;
    }

    /** The slots whose entity projection has not seen here yet. */
    public long unprojected() {
        return unprojected & occupied;
    }

    public void markProjected() {
        written = 0;
        unprojected = 0;
    }

    public long key(int slot) {
        return keys[slot];
    }

    public int type(int slot) {
        return types[slot] & 0xFF;
    }

    public double x(int slot) {
        return positions[2 * slot];
    }

    public double y(int slot) {
        return positions[2 * slot + 1];
    }

    /** The exact value of a declared field that is a number. */
    public double value(int slot, int field) {
        return Double.longBitsToDouble(values[valueAt(slot, field)]);
    }

    /** The code of a declared field that is not. */
    public long code(int slot, int field) {
        return values[valueAt(slot, field)];
    }

    /** The UTF-8 of a declared field that is a text. */
    public byte[] text(int slot, int field) {
        return texts.length == 0 ? NO_TEXT : requireNonNullElse(texts[valueAt(slot, field)], NO_TEXT);
    }

    public double distanceSquared(int slot, double x, double y) {
        double dx = x(slot) - x;
        double dy = y(slot) - y;
        return dx * dx + dy * dy;
    }

    /** No member is nearer to the point than this. */
    public double nearestSquared(double x, double y) {
        double dx = x < minX ? minX - x : x > maxX ? x - maxX : 0;
        double dy = y < minY ? minY - y : y > maxY ? y - maxY : 0;
        return dx * dx + dy * dy;
    }

    /** No member is further from the point than this. */
    public double furthestSquared(double x, double y) {
        double dx = x - minX > maxX - x ? x - minX : maxX - x;
        double dy = y - minY > maxY - y ? y - minY : maxY - y;
        return dx * dx + dy * dy;
    }

    /** Whether the point is surely in this cluster's cell. One on the border is left to the grid to place. */
    boolean encloses(double x, double y, double borderMetres) {
        return x > minX + borderMetres && x < maxX - borderMetres && y > minY + borderMetres && y < maxY - borderMetres;
    }

    /** Reads the positions, for a {@link CacheWarmer}. */
    long warm() {
        double sum = minX + maxY;
        for (int word = 0; word < positions.length; word += CacheWarmer.WORDS_PER_LINE) {
            sum += positions[word];
        }
        return (long) sum;
    }

    /** The slots that an entity may take. */
    long free() {
        return ~(occupied | departed);
    }

    void setText(int slot, int field, byte[] text) {
        makeRoomForTexts();
        texts[valueAt(slot, field)] = text;
        values[valueAt(slot, field)] = Utf8.code(text, 0, text.length);
    }

    long teams(int slot) {
        return (restricted >>> slot & 1) == 0 ? Scene.EVERYONE : teams[slot];
    }

    void setTeams(int slot, long mask) {
        if (mask == Scene.EVERYONE) {
            restricted &= ~(1L << slot);
            return;
        }
        if (teams.length == 0) {
            teams = new long[SLOTS];
        }
        restricted |= 1L << slot;
        teams[slot] = mask;
    }

    /** Copies an entity's fields and teams from its slot in another cluster. */
    void copyFrom(Cluster from, int fromSlot, int slot) {
        System.arraycopy(from.values, from.valueAt(fromSlot, 0), values, valueAt(slot, 0), valuesPerSlot);
        setTeams(slot, from.teams(fromSlot));
        if (from.texts.length > 0) {
            makeRoomForTexts();
            System.arraycopy(from.texts, from.valueAt(fromSlot, 0), texts, valueAt(slot, 0), valuesPerSlot);
        }
    }

    /** Leaves nothing of an entity for the slot's next one to inherit. */
    void wipe(int slot) {
        setTeams(slot, Scene.EVERYONE);
        if (texts.length > 0) {
            Arrays.fill(texts, valueAt(slot, 0), valueAt(slot + 1, 0), null);
        }
    }

    private void makeRoomForTexts() {
        if (texts.length == 0) {
            texts = new byte[values.length][];
        }
    }

    int valueAt(int slot, int field) {
        return slot * valuesPerSlot + field;
    }
}
