package plaza.engine.internal.wire;

/** A frame's body is a series of runs: three bytes that give a kind and a count, then that many records. */
public final class Runs {
    public static final int LEAVES = 0;
    public static final int ENTERS = 1;
    public static final int UPDATES = 2;
    /** Its count is of bytes. See {@link Notices}. */
    public static final int NOTICES = 3;

    /** It shares that kind, and its first byte tells it apart. See {@link CompactFormat}. */
    public static final int COMPACT_UPDATES = NOTICES;

    public static final int HEADER_BYTES = 3;
    public static final int MAX_COUNT = (1 << 22) - 1;

    private Runs() {}

    public static void writeHeader(byte[] out, int at, int kind, int count) {
        int header = count << 2 | kind;
        out[at] = (byte) header;
        out[at + 1] = (byte) (header >>> 8);
        out[at + 2] = (byte) (header >>> 16);
    }

    public static int kind(byte[] in, int at) {
        return in[at] & 3;
    }

    public static int count(byte[] in, int at) {
        return (LittleEndian.getInt(in, at) & 0xFFFFFF) >>> 2;
    }
}
