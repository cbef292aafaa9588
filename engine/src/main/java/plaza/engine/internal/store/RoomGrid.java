package plaza.engine.internal.store;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.collections.Bits;

/**
 * Finds one room's clusters by place. A cell has as many clusters as its entities need, and a row of cells takes memory
 * only while it has some, so an empty room takes next to none.
 */
public final class RoomGrid {
    private static final @Nullable Row[] NO_ROWS = {};

    /** A row of cells that has clusters. */
    private static final class Row {
        final @Nullable Cluster[] firstInCell;
        int clusterCount;

        Row(int columns) {
            firstInCell = new Cluster[columns];
        }
    }

    int entityCount;

    private final Grid grid;
    private final int id;
    private final List<Cluster> clusters = new ArrayList<>();
    private final List<Cluster> opened = new ArrayList<>();
    private @Nullable Row[] rows = NO_ROWS;

    private @Nullable Cluster firstEverywhere;

    RoomGrid(Grid grid, int id) {
        this.grid = grid;
        this.id = id;
    }

    /** A small number that no other open room has. The main room's is 0. */
    public int id() {
        return id;
    }

    public int entityCount() {
        return entityCount;
    }

    /** The clusters that were opened this tick. */
    public List<Cluster> opened() {
        return opened;
    }

    /** Marks the id of every occupied cluster that may hold something within the radius, or that is seen everywhere. */
    public void query(double x, double y, double radius, Bits found) {
        int firstColumn = grid.column(x - radius);
        int lastColumn = grid.column(x + radius);
        int firstRow = grid.row(y - radius);
        int lastRow = grid.row(y + radius);
        if ((lastColumn - firstColumn + 1) * (lastRow - firstRow + 1) > clusters.size()) {
            for (int i = 0; i < clusters.size(); i++) {
                offer(clusters.get(i), x, y, radius, found);
            }
            return;
        }
        queryEverywhere(found);
        for (int row = firstRow; row <= lastRow; row++) {
            Row cells = rows[row];
            for (int column = firstColumn; cells != null && column <= lastColumn; column++) {
                for (Cluster each = cells.firstInCell[column]; each != null; each = each.nextInCell) {
                    offer(each, x, y, radius, found);
                }
            }
        }
    }

    /** Marks the id of every occupied cluster that is seen everywhere. */
    public void queryEverywhere(Bits found) {
        for (Cluster each = firstEverywhere; each != null; each = each.nextInCell) {
            offer(each, 0, 0, 0, found);
        }
    }

    List<Cluster> clusters() {
        return clusters;
    }

    /** A cluster at this point with a slot to spare. */
    Cluster freeClusterAt(double x, double y) {
        int cell = grid.cellOf(x, y);
        Row row = rowOf(cell);
        int column = cell % grid.columns;
        Cluster cluster = firstWithFreeSlot(row.firstInCell[column]);
        if (cluster == null) {
            cluster = open(grid.take(this, cell), row.firstInCell[column]);
            row.firstInCell[column] = cluster;
            row.clusterCount++;
        }
        return cluster;
    }

    /** A cluster that is seen everywhere, with a slot to spare. */
    Cluster freeAlwaysVisibleCluster() {
        Cluster cluster = firstWithFreeSlot(firstEverywhere);
        if (cluster == null) {
            cluster = open(grid.takeEverywhere(this), firstEverywhere);
            firstEverywhere = cluster;
        }
        return cluster;
    }

    /** Gives up an empty cluster. */
    void close(Cluster cluster) {
        if (cluster.isEverywhere()) {
            firstEverywhere = without(cluster, firstEverywhere);
        } else {
            Row row = rowOf(cluster.cell);
            int column = cluster.cell % grid.columns;
            row.firstInCell[column] = without(cluster, row.firstInCell[column]);
            rows[cluster.cell / grid.columns] = --row.clusterCount == 0 ? null : row;
        }
        Cluster last = clusters.remove(clusters.size() - 1);
        if (last != cluster) {
            last.placeInRoom = cluster.placeInRoom;
            clusters.set(last.placeInRoom, last);
        }
        rows = clusters.isEmpty() ? NO_ROWS : rows;
        grid.give(cluster);
    }

    private Cluster open(Cluster cluster, @Nullable Cluster next) {
        makeRows();
        cluster.nextInCell = next;
        cluster.placeInRoom = clusters.size();
        clusters.add(cluster);
        opened.add(cluster);
        return cluster;
    }

    private Row rowOf(int cell) {
        makeRows();
        Row row = rows[cell / grid.columns];
        if (row == null) {
            row = new Row(grid.columns);
            rows[cell / grid.columns] = row;
        }
        return row;
    }

    private void makeRows() {
        if (rows.length == 0) {
            rows = new Row[grid.rows];
        }
    }

    private static @Nullable Cluster firstWithFreeSlot(@Nullable Cluster first) {
        Cluster cluster = first;
        while (cluster != null && cluster.free() == 0) {
            cluster = cluster.nextInCell;
        }
        return cluster;
    }

    /** Unlinks a cluster from a list, and gives the list's new first. */
    private static @Nullable Cluster without(Cluster cluster, @Nullable Cluster first) {
        for (Cluster each = first; each != null; each = each.nextInCell) {
            if (each.nextInCell == cluster) {
                each.nextInCell = cluster.nextInCell;
            }
        }
        return first == cluster ? cluster.nextInCell : first;
    }

    private static void offer(Cluster cluster, double x, double y, double radius, Bits found) {
        if (cluster.occupied != 0 && cluster.nearestSquared(x, y) <= radius * radius) {
            found.set(cluster.id());
        }
    }
}
