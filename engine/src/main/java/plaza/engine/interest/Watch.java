package plaza.engine.interest;

import plaza.engine.world.Cluster;

/** One session's standing with one cluster. Every mask has a bit for each of the cluster's slots. */
public final class Watch {
    Cluster cluster;
    int clusterId;

    long visible;
    /** The slots close enough to the edge of the view that they are tested every tick. */
    long near;
    /** The others keep their side of the edge until view and cluster have travelled this far between them. */
    double retestAtMetres;

    // The frame stage sets these. Interest clears a slot in all of them when its entity goes.

    /** The visible slots that have been admitted to the client's mirror. */
    public long known;
    /** The waiting slots that have waited longest. */
    public long senior;
    /** The known slots with an update that some frame had no room for. */
    public long owed;
    /** The owed slots that every frame since {@link #carriedSinceSequence} has carried. */
    public long carried;

    public long carriedSinceSequence;
    /** Where the next turn through the owed slots starts. */
    public int nextOwedSlot;

    Watch(Cluster cluster) {
        this.cluster = cluster;
        reset(cluster);
    }

    public Cluster cluster() {
        return cluster;
    }

    public int clusterId() {
        return clusterId;
    }

    /** The visible slots that the client has not been told of. */
    public long waiting() {
        return visible & ~known;
    }

    void reset(Cluster watched) {
        cluster = watched;
        clusterId = watched.id();
        keepOnly(0);
        near = 0;
        retestAtMetres = 0;
    }

    void keepOnly(long slots) {
        visible &= slots;
        known &= slots;
        senior &= slots;
        owed &= slots;
        carried &= slots;
    }
}
