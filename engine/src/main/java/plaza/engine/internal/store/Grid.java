package plaza.engine.internal.store;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Space;
import plaza.engine.internal.support.collections.Bits;

/** Finds clusters by place. A cell has as many clusters as its entities need, and none while it is empty. */
public final class Grid {
    /** Bounds the table of cells at 4 MiB, however small a cell the application asks for. */
    private static final int MAX_CELLS_A_SIDE = 1024;

    private final double minX;
    private final double minY;
    private final double cellMetres;
    /** Widens a cluster's bounds by more than rounding can misplace an entity. */
    private final double paddingMetres;

    private final int columns;
    private final int rows;
    private final int valuesPerSlot;
    private final @Nullable Cluster[] firstInCell;
    private final List<Cluster> clusters = new ArrayList<>();
    private final Deque<Cluster> spare = new ArrayDeque<>();
    private final List<Cluster> opened = new ArrayList<>();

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
        this.firstInCell = new Cluster[columns * rows];
    }

    public double cellMetres() {
        return cellMetres;
    }

    public int cellCount() {
        return firstInCell.length;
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

    /** The clusters that were put into a cell this tick. */
    public List<Cluster> opened() {
        return opened;
    }

    /** Marks the id of every occupied cluster that may hold something within the radius. */
    public void query(double x, double y, double radius, Bits found) {
        int firstColumn = column(x - radius);
        int lastColumn = column(x + radius);
        int firstRow = row(y - radius);
        int lastRow = row(y + radius);
        if ((lastColumn - firstColumn + 1) * (lastRow - firstRow + 1) > clusters.size()) {
            for (int id = 0; id < clusters.size(); id++) {
                offer(clusters.get(id), x, y, radius, found);
            }
            return;
        }
        for (int row = firstRow; row <= lastRow; row++) {
            for (int column = firstColumn; column <= lastColumn; column++) {
                for (Cluster each = firstInCell[row * columns + column]; each != null; each = each.nextInCell) {
                    offer(each, x, y, radius, found);
                }
            }
        }
    }

    boolean isInCellOf(Cluster cluster, double x, double y) {
        return cluster.encloses(x, y, 2 * paddingMetres) || cellOf(x, y) == cluster.cell;
    }

    /** A cluster at this point with a slot to spare. */
    Cluster withRoom(double x, double y) {
        int cell = cellOf(x, y);
        for (Cluster each = firstInCell[cell]; each != null; each = each.nextInCell) {
            if (each.free() != 0) {
                return each;
            }
        }
        return open(cell);
    }

    /** Takes an empty cluster out of its cell. */
    void close(Cluster cluster) {
        if (firstInCell[cluster.cell] == cluster) {
            firstInCell[cluster.cell] = cluster.nextInCell;
        }
        for (Cluster each = firstInCell[cluster.cell]; each != null; each = each.nextInCell) {
            if (each.nextInCell == cluster) {
                each.nextInCell = cluster.nextInCell;
            }
        }
        spare.push(cluster);
    }

    private Cluster open(int cell) {
        Cluster cluster = spare.poll();
        if (cluster == null) {
            cluster = new Cluster(clusters.size(), valuesPerSlot);
            clusters.add(cluster);
        }
        double half = cellMetres / 2 + paddingMetres;
        cluster.cell = cell;
        cluster.minX = centreX(cell) - half;
        cluster.maxX = centreX(cell) + half;
        cluster.minY = centreY(cell) - half;
        cluster.maxY = centreY(cell) + half;
        cluster.nextInCell = firstInCell[cell];
        firstInCell[cell] = cluster;
        opened.add(cluster);
        return cluster;
    }

    private static void offer(Cluster cluster, double x, double y, double radius, Bits found) {
        if (cluster.occupied != 0 && cluster.nearestSquared(x, y) <= radius * radius) {
            found.set(cluster.id());
        }
    }

    private int column(double x) {
        return Math.max(0, Math.min(columns - 1, (int) ((x - minX) / cellMetres)));
    }

    private int row(double y) {
        return Math.max(0, Math.min(rows - 1, (int) ((y - minY) / cellMetres)));
    }
}
