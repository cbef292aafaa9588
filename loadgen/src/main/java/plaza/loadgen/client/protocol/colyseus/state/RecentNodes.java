package plaza.loadgen.client.protocol.colyseus.state;

import java.util.Arrays;

/**
 * The nodes that the last patch changed, which the next is likely to change again. Decoding meets them one at a time and
 * waits for the memory of each. Reading them all first lets those waits overlap.
 */
final class RecentNodes {
    /** No more than this stay in the nearest caches until they are decoded. */
    private static final int MAX_NODES = 1024;

    private int[] ids = new int[8];
    private int count;

    @SuppressWarnings("UnusedVariable") // Reads that only fill the cache must go somewhere, or the compiler drops them.
    private long warmed;

    void add(int id) {
        if (count == ids.length && count < MAX_NODES) {
            ids = Arrays.copyOf(ids, 2 * count);
        }
        if (count < ids.length) {
            ids[count++] = id;
        }
    }

    /** Brings them into the cache, and forgets them. */
    void warm(NodeGraph graph) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            if (graph.find(ids[i]) instanceof StateObject object) {
                sum += object.touch();
            }
        }
        warmed = sum;
        count = 0;
    }
}
