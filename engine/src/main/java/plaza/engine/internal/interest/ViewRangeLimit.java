package plaza.engine.internal.interest;

import plaza.engine.catalog.Space;

/**
 * How far any observer may see. It is endless until views want more clusters than the state pool has blocks; then it
 * shrinks for all sessions alike, so that none is shut out and nothing in a view goes unwatched.
 */
final class ViewRangeLimit {
    private static final double STEP = 1.25;
    /** How often a tight pool is tried again. A try that fails costs a second interest pass, and no client sees it. */
    private static final int RETRY_TICKS = 10;

    private final double widestMetres;
    private final double narrowestMetres;
    private double metres = Double.POSITIVE_INFINITY;

    ViewRangeLimit(Space space) {
        narrowestMetres = space.x().step();
        widestMetres = space.diagonal() + narrowestMetres;
    }

    /** The limit. At 0 nothing is seen. */
    double metres() {
        return metres;
    }

    boolean isLimited() {
        return metres < Double.POSITIVE_INFINITY;
    }

    void narrow() {
        metres = Math.min(metres, widestMetres) / STEP;
        metres = metres < narrowestMetres ? 0 : metres;
    }

    void relax(long tick, boolean hasAmpleRoom) {
        if (isLimited() && (hasAmpleRoom || tick % RETRY_TICKS == 0)) {
            metres = Math.max(metres * STEP, narrowestMetres);
            metres = metres > widestMetres ? Double.POSITIVE_INFINITY : metres;
        }
    }
}
