package plaza.engine.internal.stats;

import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;

/** Counts of sessions: in all, in each kind of trouble, and in each cell of a coarse map of the space. */
public final class SessionSurvey {
    /** The map has this many columns, and as many rows. */
    public static final int MAP_SIDE = 32;

    private final Space space;
    private final int[] countsByCell = new int[MAP_SIDE * MAP_SIDE];
    private int open;
    private int stalled;
    private int parked;

    public SessionSurvey(Space space) {
        this.space = space;
    }

    /** A parked session is not counted as stalled too. */
    public void count(boolean isStalled, boolean isParked) {
        open++;
        stalled += isStalled && !isParked ? 1 : 0;
        parked += isParked ? 1 : 0;
    }

    /** A place outside the space counts in the nearest cell. */
    public void place(double x, double y) {
        countsByCell[cellOn(space.y(), y) * MAP_SIDE + cellOn(space.x(), x)]++;
    }

    public int open() {
        return open;
    }

    public int stalled() {
        return stalled;
    }

    public int parked() {
        return parked;
    }

    /** Columns count from the lowest x, and rows from the lowest y. */
    public int countAt(int column, int row) {
        return countsByCell[row * MAP_SIDE + column];
    }

    private static int cellOn(Field axis, double value) {
        int cell = (int) ((value - axis.min()) / (axis.max() - axis.min()) * MAP_SIDE);
        return Math.max(0, Math.min(MAP_SIDE - 1, cell));
    }
}
