package plaza.engine.internal.session;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sessions in one room. */
final class Occupants {
    private static final Comparator<AppSession> WEST_TO_EAST =
            Comparator.comparingDouble(session -> session.view.soleX());
    private static final long NEVER = -1;

    private final Set<AppSession> sessions = new LinkedHashSet<>();
    // Each of these is made when it is next needed.
    private @Nullable List<AppSession> inOrderOfArrival;
    private @Nullable List<AppSession> westToEast;
    private long sortedTick = NEVER;

    void add(AppSession session) {
        sessions.add(session);
        changed();
    }

    void remove(AppSession session) {
        sessions.remove(session);
        changed();
    }

    /** Those who are here now, in a list that never changes. */
    List<AppSession> all() {
        if (inOrderOfArrival == null) {
            inOrderOfArrival = List.copyOf(sessions);
        }
        return inOrderOfArrival;
    }

    /** Adds those with an observer within the radius. No observer may move between calls on the same tick. */
    void findWithin(double x, double y, double radius, long tick, List<AppSession> found) {
        List<AppSession> sorted = sorted(tick);
        // Those with anything but one sphere sort first, and are all tested. Of the rest, only a strip need be.
        int firstSphere = countUpTo(Double.NEGATIVE_INFINITY, sorted);
        double reach = radius + 4 * Math.ulp(Math.abs(x) + radius);
        addWithin(sorted, 0, firstSphere, x, y, radius, found);
        addWithin(sorted, countUpTo(x - reach, sorted), countUpTo(x + reach, sorted), x, y, radius, found);
    }

    /** The last tick's order is nearly right, so sorting it again takes about one pass. */
    private List<AppSession> sorted(long tick) {
        if (westToEast == null) {
            westToEast = new ArrayList<>(sessions);
        }
        if (sortedTick != tick) {
            westToEast.sort(WEST_TO_EAST);
            sortedTick = tick;
        }
        return westToEast;
    }

    private void changed() {
        inOrderOfArrival = null;
        westToEast = null;
        sortedTick = NEVER;
    }

    private static void addWithin(
            List<AppSession> sorted, int from, int to, double x, double y, double radius, List<AppSession> found) {
        for (int i = from; i < to; i++) {
            if (sorted.get(i).view.isWithin(x, y, radius)) {
                found.add(sorted.get(i));
            }
        }
    }

    private static int countUpTo(double x, List<AppSession> sorted) {
        int low = 0;
        for (int high = sorted.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (sorted.get(middle).view.soleX() <= x) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
