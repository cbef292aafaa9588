package plaza.engine.internal.interest;

import org.jspecify.annotations.Nullable;
import plaza.engine.api.Observer;
import plaza.engine.catalog.Space;
import plaza.engine.internal.stats.Outline;
import plaza.engine.internal.store.Cluster;
import plaza.engine.internal.store.EntityStore;
import plaza.engine.rules.Keys;

/** An observer: what lies in both a circle and a rectangle, either of which may be endless. */
public final class ObserverShape implements Observer {
    private static final double ENDLESS = Double.POSITIVE_INFINITY;

    private @Nullable View owner;
    private long followed = Keys.NONE;
    private boolean isAmongFollowers;

    double x;
    double y;
    final double enterMetres;
    final double leaveMetres;
    private double minX = -ENDLESS;
    private double minY = -ENDLESS;
    private double maxX = ENDLESS;
    private double maxY = ENDLESS;

    private ObserverShape(double x, double y, double enterMetres, double leaveMetres) {
        requireFinite(x, y);
        this.x = x;
        this.y = y;
        this.enterMetres = enterMetres;
        this.leaveMetres = leaveMetres;
    }

    public static ObserverShape sphere(double x, double y, double enterMetres, double leaveMetres) {
        if (!(enterMetres >= 0 && leaveMetres >= enterMetres && leaveMetres < ENDLESS)) {
            throw new IllegalArgumentException(
                    "A sphere needs 0 <= enter radius <= leave radius, not " + enterMetres + " and " + leaveMetres);
        }
        return new ObserverShape(x, y, enterMetres, leaveMetres);
    }

    public static ObserverShape region(double minX, double minY, double maxX, double maxY) {
        ObserverShape observer = new ObserverShape((minX + maxX) / 2, (minY + maxY) / 2, ENDLESS, ENDLESS);
        observer.minX = minX;
        observer.minY = minY;
        observer.maxX = maxX;
        observer.maxY = maxY;
        return observer;
    }

    /** Sees everything. Its centre decides only what enters first. */
    public static ObserverShape everything(Space space) {
        return new ObserverShape(
                (space.x().min() + space.x().max()) / 2,
                (space.y().min() + space.y().max()) / 2,
                ENDLESS,
                ENDLESS);
    }

    @Override
    public void moveTo(double newX, double newY) {
        requireFinite(newX, newY);
        followed = Keys.NONE;
        centreOn(newX, newY);
    }

    @Override
    public void follow(long key) {
        followed = key;
        if (owner != null && !isAmongFollowers) {
            isAmongFollowers = true;
            owner.followers.add(this);
        }
    }

    @Override
    public void remove() {
        if (owner != null) {
            owner.remove(this);
            owner = null;
        }
    }

    @Override
    public boolean isActive() {
        return owner != null;
    }

    void joined(View view) {
        owner = view;
    }

    Outline outline() {
        return new Outline(x, y, enterMetres, maxX - minX, maxY - minY);
    }

    boolean isSphere() {
        return leaveMetres < ENDLESS;
    }

    /** Says whether it still follows anything. */
    boolean catchUpWithFollowed(EntityStore store) {
        isAmongFollowers = owner != null && store.isAlive(followed);
        if (isAmongFollowers) {
            centreOn(store.x(followed), store.y(followed));
        }
        return isAmongFollowers;
    }

    /** From a point to a sphere's centre, or to the nearest point of any other shape. */
    double distanceSquared(double fromX, double fromY) {
        double dx = fromX - (isSphere() ? x : Math.max(minX, Math.min(maxX, fromX)));
        double dy = fromY - (isSphere() ? y : Math.max(minY, Math.min(maxY, fromY)));
        return dx * dx + dy * dy;
    }

    /** Nothing further from the centre than this is seen. */
    double extentMetres(double rangeMetres) {
        // Half the perimeter is safely more than half the diagonal.
        return Math.min(rangeMetres, isSphere() ? leaveMetres : maxX - minX + maxY - minY);
    }

    /** The slots of a cluster that this sees, given those that the session saw until now. */
    long see(Cluster cluster, long wasVisible, double rangeMetres) {
        double enter = Math.min(enterMetres, rangeMetres);
        double leave = Math.min(leaveMetres, rangeMetres);
        if (cluster.nearestSquared(x, y) > leave * leave) {
            return 0;
        }
        long seen = cluster.occupied();
        if (cluster.furthestSquared(x, y) > enter * enter) {
            seen = within(cluster, seen, wasVisible, enter, leave);
        }
        return maxX == ENDLESS ? seen : inRectangle(cluster, seen);
    }

    /** Those of the slots that are no further than their radius, which is the second for those that were visible. */
    long within(Cluster cluster, long slots, long wasVisible, double enter, double leave) {
        // Numbers that are not negative sort as their bits do, so the loop needs no branch to mispredict.
        long enterLimit = Double.doubleToRawLongBits(enter * enter);
        long widening = Double.doubleToRawLongBits(leave * leave) - enterLimit;
        long beyond = 0;
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            long limit = enterLimit + (widening & -(wasVisible >>> slot & 1));
            beyond |= (limit - Double.doubleToRawLongBits(cluster.distanceSquared(slot, x, y))) >>> 63 << slot;
        }
        return slots & ~beyond;
    }

    private long inRectangle(Cluster cluster, long slots) {
        long inside = 0;
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            if (cluster.x(slot) >= minX
                    && cluster.x(slot) <= maxX
                    && cluster.y(slot) >= minY
                    && cluster.y(slot) <= maxY) {
                inside |= 1L << slot;
            }
        }
        return inside;
    }

    private void centreOn(double newX, double newY) {
        if (maxX < ENDLESS) {
            minX += newX - x;
            maxX += newX - x;
            minY += newY - y;
            maxY += newY - y;
        }
        x = newX;
        y = newY;
    }

    private static void requireFinite(double x, double y) {
        if (!Double.isFinite(x) || !Double.isFinite(y)) {
            throw new IllegalArgumentException("An observer cannot be at " + x + ", " + y);
        }
    }
}
