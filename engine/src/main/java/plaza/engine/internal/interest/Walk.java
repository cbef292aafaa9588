package plaza.engine.internal.interest;

import plaza.engine.internal.support.collections.Bits;

/** A way to bring one view up to date. Every way gives exactly the same masks. */
interface Walk {
    /** Marks the clusters to watch, or returns false if the present watches will do. */
    boolean findClusters(View view, double rangeMetres, Bits found);

    /** Decides what is visible in each watched cluster. */
    void filter(View view, double rangeMetres);
}
