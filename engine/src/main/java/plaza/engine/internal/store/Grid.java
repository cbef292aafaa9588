package plaza.engine.internal.store;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import plaza.engine.catalog.Space;

/** The cells into which every room is divided, and all the clusters by id. */
public final class Grid {
    /** Bounds the table of cells at 4 MiB, however small a cell the application asks for. */
    private static final int MAX_CELLS_A_SIDE = 1024;

    private final double minX;
    private final double minY;
    private final double cellMetres;
    /** Widens a cluster's bounds by more than rounding can misplace an entity. */
    private final double paddingMetres;

    final int columns;
    final int rows;
    private final int valuesPerSlot;

    private final List<Cluster> clusters = new ArrayList<>();
    private final Deque<Cluster> spare = new ArrayDeque<>();
    /** Kept apart, since a view that still watches a cluster must find it of the same kind when it is used again. */
    private final Deque<Cluster> spareEverywhere = new ArrayDeque<>();

    Grid(Space space, double wantedCellMetres, int valuesPerSlot) {
        double width = space.x().max() - space.x().min();
        double height = space.y().max() - space.y().min();
        double smallest = Math.max(space.x().step(), Math.max(width, height) / MAX_CELLS_A_SIDE);
        this.minX = space.x().min();
        this.minY = space.y().min();
        this.cellMetres =
                wantedCellMetres > smallest ? Math.min(wantedCellMetres, smallest * MAX_CELLS_A_SIDE * 2) : smallest;
        this.paddingMetres = 16 * Math.ulp(Math.abs(minX) + Math.abs(minY) + width + height + cellMetres);
        this.columns = (int) (width / cellMetres) + 1;
        this.rows = (int) (height / cellMetres) + 1;
        this.valuesPerSlot = valuesPerSlot;
    }

    public double cellMetres() {
        return cellMetres;
    }

    /** The cell of a point, or the nearest to one outside the space. */
    public int cellOf(double x, double y) {
        return row(y) * columns + column(x);
    }

    public double centreX(int cell) {
        return minX + (cell % columns + 0.5) * cellMetres;
    }

    public double centreY(int cell) {
        int row = cell / columns;
        return minY + (row + 0.5) * cellMetres;
    }

    public Cluster cluster(int id) {
        return clusters.get(id);
    }

    boolean isInCellOf(Cluster cluster, double x, double y) {
        return cluster.encloses(x, y, 2 * paddingMetres) || cellOf(x, y) == cluster.cell;
    }

    /** An empty cluster for a cell of a room. */
    Cluster take(RoomGrid room, int cell) {
        Cluster cluster = take(room, false);
        double half = cellMetres / 2 + paddingMetres;
        cluster.cell = cell;
        cluster.minX = centreX(cell) - half;
        cluster.maxX = centreX(cell) + half;
        cluster.minY = centreY(cell) - half;
        cluster.maxY = centreY(cell) + half;
        return cluster;
    }

    /** An empty cluster for a room's entities that are always visible. */
    Cluster takeEverywhere(RoomGrid room) {
        Cluster cluster = take(room, true);
        cluster.minX = Double.NEGATIVE_INFINITY;
        cluster.maxX = Double.POSITIVE_INFINITY;
        cluster.minY = Double.NEGATIVE_INFINITY;
        cluster.maxY = Double.POSITIVE_INFINITY;
        return cluster;
    }

    void give(Cluster cluster) {
        (cluster.isEverywhere() ? spareEverywhere : spare).push(cluster);
    }

    private Cluster take(RoomGrid room, boolean isEverywhere) {
        Cluster cluster = (isEverywhere ? spareEverywhere : spare).poll();
        if (cluster == null) {
            cluster = new Cluster(clusters.size(), valuesPerSlot, isEverywhere, room);
            clusters.add(cluster);
        }
        cluster.room = room;
        return cluster;
    }

    int column(double x) {
        return Math.max(0, Math.min(columns - 1, (int) ((x - minX) / cellMetres)));
    }

    int row(double y) {
        return Math.max(0, Math.min(rows - 1, (int) ((y - minY) / cellMetres)));
    }
}
