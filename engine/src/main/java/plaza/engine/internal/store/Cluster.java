package plaza.engine.internal.store;

import org.jspecify.annotations.Nullable;

/** Up to 64 entities of one grid cell, so that any set of them is one {@code long}. */
public final class Cluster {
    public static final int SLOTS = Long.SIZE;

    private final int id;
    private final int valuesPerSlot;

    long occupied;
    /** The slots vacated this tick. They keep their keys, and stay empty, until the tick ends. */
    long departed;

    long arrived;
    /** A running total that grows each tick by at least as much as any member moved. */
    double travelMetres;

    /** The slots written, and those newly filled, since projection last looked. */
    long written;

    long unprojected;

    long moved;
    double stepMetres;
    boolean isTouched;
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
    final double[] values;

    Cluster(int id, int valuesPerSlot) {
        this.id = id;
        this.valuesPerSlot = valuesPerSlot;
        this.values = new double[SLOTS * valuesPerSlot];
    }

    public int id() {
        return id;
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

    /** A declared field's exact value. */
    public double value(int slot, int field) {
        return values[valueAt(slot, field)];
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

    /** The slots that an entity may take. */
    long free() {
        return ~(occupied | departed);
    }

    int valueAt(int slot, int field) {
        return slot * valuesPerSlot + field;
    }
}
