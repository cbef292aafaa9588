package plaza.engine.internal.interest;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.stats.Outline;
import plaza.engine.internal.stats.SessionSurvey;
import plaza.engine.internal.store.Cluster;
import plaza.engine.internal.store.Grid;
import plaza.engine.internal.store.RoomGrid;
import plaza.engine.internal.support.collections.Bits;
import plaza.engine.internal.support.collections.LongRing;

/** What one session can see: its observers, and its {@link ClusterVisibility} on the clusters near them. */
public final class View {
    final FollowingObservers followers;
    final List<ObserverShape> observers = new ArrayList<>(1);
    /** The only observer, if that is a sphere. It is the common case, and has the fast paths. */
    @Nullable
    ObserverShape soleSphere;

    private ClusterVisibility visibility = new ClusterVisibility();
    private LongRing departures = new LongRing();
    private int visibleCount;
    private int waitingCount;
    RoomGrid room;
    private long teams;
    private DistanceTiers tiers = DistanceTiers.NONE;
    boolean isCapped;
    int place = -1;
    /** The cell of its first observer. */
    int cell;

    // What the incremental walk remembers, which holds only while the view is settled.
    boolean isSettled;
    double queriedX;
    double queriedY;
    double lastX;
    double lastY;
    double travelMetres;

    public View(FollowingObservers followers, RoomGrid room) {
        this.followers = followers;
        this.room = room;
    }

    public void setRoom(RoomGrid newRoom) {
        isSettled &= newRoom == room;
        room = newRoom;
    }

    public long teams() {
        return teams;
    }

    public void setTeams(long newTeams) {
        isSettled &= newTeams == teams;
        teams = newTeams;
    }

    public DistanceTiers tiers() {
        return tiers;
    }

    public void setTiers(DistanceTiers newTiers) {
        tiers = newTiers;
    }

    /** Those of a cluster's slots that are within a radius of any observer's centre. What is always visible is near. */
    public long slotsWithin(Cluster cluster, long slots, double radius) {
        long found = cluster.isEverywhere() ? slots : 0;
        for (int i = 0; i < observers.size(); i++) {
            ObserverShape observer = observers.get(i);
            if (cluster.nearestSquared(observer.x, observer.y) <= radius * radius) {
                found |= observer.within(cluster, slots, 0, radius, radius);
            }
        }
        return found;
    }

    /** Whether any observer is within a radius of a point. */
    public boolean isWithin(double x, double y, double radius) {
        for (int i = 0; i < observers.size(); i++) {
            if (observers.get(i).distanceSquared(x, y) <= radius * radius) {
                return true;
            }
        }
        return false;
    }

    /** The first coordinate of its centre if it is one sphere, and otherwise negative infinity. */
    public double soleX() {
        return soleSphere == null ? Double.NEGATIVE_INFINITY : soleSphere.x;
    }

    /** Ends every observer. */
    public void removeObservers() {
        List.copyOf(observers).forEach(ObserverShape::remove);
    }

    public void add(ObserverShape observer) {
        observers.add(observer);
        observer.joined(this);
        observersChanged();
    }

    public List<Outline> outlines() {
        return observers.stream().map(ObserverShape::outline).toList();
    }

    /** Puts it where its first observer is, unless that sees everything. */
    public void placeOn(SessionSurvey survey) {
        if (!observers.isEmpty()
                && observers.get(0).extentMetres(Double.POSITIVE_INFINITY) < Double.POSITIVE_INFINITY) {
            survey.place(observers.get(0).x, observers.get(0).y);
        }
    }

    public int observerCount() {
        return observers.size();
    }

    /** Its place, from 0, in an order that puts neighbours together, or -1 while it is released. */
    public int place() {
        return place;
    }

    public ClusterVisibility visibility() {
        return visibility;
    }

    /** The keys that the client knows and can no longer see, for the frame stage to take. */
    public LongRing departures() {
        return departures;
    }

    public int visibleCount() {
        return visibleCount;
    }

    /** How many visible entities were not known when interest last ran. */
    public int waitingCount() {
        return waitingCount;
    }

    /** Whether the view is cut to {@code KnownEntitiesPerSession}. */
    public boolean isCapped() {
        return isCapped;
    }

    /**
     * A number that sorts a slot by its distance from the nearest observer, leaving the sign bit and the one below
     * it clear. Its low half is {@code watch << 6 | slot}. What is always visible comes first.
     */
    public long rankByDistance(int watch, int slot) {
        double nearest = visibility.cluster(watch).isEverywhere() ? 0 : Double.POSITIVE_INFINITY;
        for (int i = 0; i < observers.size(); i++) {
            ObserverShape observer = observers.get(i);
            nearest = Math.min(nearest, visibility.cluster(watch).distanceSquared(slot, observer.x, observer.y));
        }
        return (long) (Float.floatToRawIntBits((float) nearest) >>> 1) << 32 | (long) watch << 6 | slot;
    }

    /** The watch that a rank names. Its slot is the rank's low six bits. */
    public static int watchOfRank(long rank) {
        return (int) rank >>> 6;
    }

    /** Makes everything visible wait again, for a rebuild. */
    public void forgetKnown() {
        for (int watch = 0; watch < visibility.count(); watch++) {
            visibility.known[watch] = 0;
            visibility.pending(watch).keepOnly(0);
        }
        departures.clear();
        waitingCount = visibleCount;
    }

    /** Lets go of everything but the observers. */
    public void release() {
        visibility = new ClusterVisibility();
        place = -1;
        departures = new LongRing();
        visibleCount = 0;
        waitingCount = 0;
        isCapped = false;
        isSettled = false;
    }

    void remove(ObserverShape observer) {
        observers.remove(observer);
        observersChanged();
    }

    /** Those of a cluster's slots that its room and teams let it see. */
    long allowed(Cluster cluster, long slots) {
        return cluster.visibleAmong(slots, room, teams);
    }

    /** Sets what is visible in a cluster. What was known there and is not visible departs. */
    void show(int watch, long visible) {
        if (visible != visibility.visible[watch]) {
            for (long lost = visibility.known[watch] & ~visible; lost != 0; lost &= lost - 1) {
                departures.add(visibility.cluster(watch).key(Long.numberOfTrailingZeros(lost)));
            }
            visibility.keepOnly(watch, visible);
            visibility.visible[watch] = visible;
        }
    }

    /** Watches exactly these clusters. What was known in any other departs. */
    void watchOnly(Bits clusterIds, Grid grid) {
        for (int watch = 0; watch < visibility.count(); watch++) {
            if (!clusterIds.get(visibility.clusterId(watch))) {
                show(watch, 0);
            }
        }
        visibility.replace(clusterIds, grid);
    }

    /** Recounts the view, and marks the clusters in which it sees anything. */
    void tally(Bits watched) {
        int visible = 0;
        int waiting = 0;
        for (int watch = 0; watch < visibility.count(); watch++) {
            if (visibility.visible[watch] != 0) {
                watched.set(visibility.clusterId(watch));
                visible += Long.bitCount(visibility.visible[watch]);
                waiting += Long.bitCount(visibility.waiting(watch));
            }
        }
        visibleCount = visible;
        waitingCount = waiting;
    }

    int countVisible() {
        int count = 0;
        for (int watch = 0; watch < visibility.count(); watch++) {
            count += Long.bitCount(visibility.visible[watch]);
        }
        return count;
    }

    private void observersChanged() {
        soleSphere = observers.size() == 1 && observers.get(0).isSphere() ? observers.get(0) : null;
        isSettled = false;
    }
}
