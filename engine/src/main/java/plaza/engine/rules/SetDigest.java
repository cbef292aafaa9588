package plaza.engine.rules;

/** A digest of a set of keys that ignores their order and follows each change in constant time. */
public final class SetDigest {
    /** The digest of no keys, which is compared like any other. */
    public static final long EMPTY = mix(0);

    private long sum;
    private int count;

    /** Starts as the digest of the empty set. */
    public SetDigest() {}

    /** The digest of these distinct keys. */
    public static long of(long... keys) {
        SetDigest digest = new SetDigest();
        for (long key : keys) {
            digest.add(key);
        }
        return digest.value();
    }

    /** One step of SplitMix64. */
    public static long mix(long value) {
        long z = value + 0x9E3779B97F4A7C15L;
        z = (z ^ z >>> 30) * 0xBF58476D1CE4E5B9L;
        z = (z ^ z >>> 27) * 0x94D049BB133111EBL;
        return z ^ z >>> 31;
    }

    /** Adds a key that the set lacks. */
    public void add(long key) {
        sum += mix(key);
        count++;
    }

    /** Removes a key that the set holds. */
    public void remove(long key) {
        sum -= mix(key);
        count--;
    }

    /** Empties the set. */
    public void clear() {
        sum = 0;
        count = 0;
    }

    /** How many keys the set holds. */
    public int count() {
        return count;
    }

    /** The digest. */
    public long value() {
        return sum ^ mix(count);
    }
}
