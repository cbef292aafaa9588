package plaza.engine.internal.wire;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Little-endian words and bit strings at any place in a byte array. */
public final class LittleEndian {
    /** Bit strings move as whole words, so their arrays need this many bytes after the last that matters. */
    public static final int SLACK_BYTES = Long.BYTES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private LittleEndian() {}

    public static long getLong(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    public static void putLong(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    public static int getInt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    public static void putInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    /** Reads up to 56 bits. */
    public static long getBits(byte[] bytes, int atBit, int count) {
        return getLong(bytes, atBit >>> 3) >>> (atBit & 7) & ((1L << count) - 1);
    }

    /** Appends a value that fits {@code count} bits, at most 56, and gives the next bit's place. */
    public static int putBits(byte[] bytes, int atBit, int count, long value) {
        int shift = atBit & 7;
        putLong(bytes, atBit >>> 3, value << shift | (bytes[atBit >>> 3] & ((1 << shift) - 1)));
        return atBit + count;
    }

    /** How many bytes hold this many bits. */
    public static int bytesFor(int bits) {
        return (bits + 7) >>> 3;
    }
}
