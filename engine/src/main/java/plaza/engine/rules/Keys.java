package plaza.engine.rules;

/** An entity's identity: {@code index << 16 | generation}. An index is reused, each time with a new generation. */
public final class Keys {
    /** Stands for "no entity". Real keys are never negative. */
    public static final long NONE = -1;

    /** The widest index, which bounds a world to 4,194,304 entities. */
    public static final int MAX_INDEX_BITS = 22;

    /** The width of a generation, after which it wraps. */
    public static final int GENERATION_BITS = 16;

    private Keys() {}

    /** The key of an index and a generation, of which only the low 16 bits count. */
    public static long of(int index, int generation) {
        return (long) index << GENERATION_BITS | (generation & 0xFFFF);
    }

    /** A key's index. */
    public static int index(long key) {
        return (int) (key >>> GENERATION_BITS);
    }

    /** A key's generation. */
    public static int generation(long key) {
        return (int) key & 0xFFFF;
    }
}
