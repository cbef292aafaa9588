package plaza.engine.internal.support;

import plaza.engine.internal.support.text.Units;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.WireException;

/**
 * The most memory that any one thing may take when its size is another party's to decide, as a mirror's is the server's.
 * No fixed limit would both spare a small heap and allow the largest worlds.
 */
public final class HeapShare {
    private static final long MOST_MIB = 1024;

    /** A quarter of the heap, up to 1 GiB. */
    public static final long BYTES = Math.min(MOST_MIB, (Runtime.getRuntime().maxMemory() / 4) >> 20) << 20;

    private HeapShare() {}

    /** Such as "48MiB, a quarter of the heap". */
    public static String describe() {
        return Units.formatSize(BYTES) + (BYTES < MOST_MIB << 20 ? ", a quarter of the heap" : "");
    }

    /** Ends the connection of a server that has its client hold too much. */
    public static void require(long bytes, String what) {
        if (bytes > BYTES) {
            throw new WireException(Close.TOO_LARGE, what + " take more than " + describe());
        }
    }
}
