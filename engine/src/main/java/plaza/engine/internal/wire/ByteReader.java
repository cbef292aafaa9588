package plaza.engine.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Reads what {@link ByteWriter} writes, from an untrusted peer: anything amiss is a {@link WireException}. */
public final class ByteReader {
    static final long MAX_VARINT = (1L << 53) - 1;

    private byte[] bytes = {};
    private int position;
    private int end;

    public ByteReader wrap(byte[] source, int offset, int length) {
        bytes = source;
        position = offset;
        end = offset + length;
        return this;
    }

    public ByteReader wrap(byte[] source) {
        return wrap(source, 0, source.length);
    }

    public int u8() {
        return bytes[skip(1)] & 0xFF;
    }

    public int u32() {
        return LittleEndian.getInt(bytes, skip(Integer.BYTES));
    }

    public long u64() {
        return LittleEndian.getLong(bytes, skip(Long.BYTES));
    }

    public double f64() {
        return Double.longBitsToDouble(u64());
    }

    /** A varint of any 64 bits. */
    public long varbits() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = u8();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new WireException("a number is longer than ten bytes");
    }

    /** A count or a time. These stay below 2^53, so that sums cannot overflow and JavaScript can hold them. */
    public long varint() {
        long value = varbits();
        if (Long.compareUnsigned(value, MAX_VARINT) > 0) {
            throw new WireException("a number is out of range");
        }
        return value;
    }

    public int varint(int most) {
        long value = varint();
        if (value > most) {
            throw new WireException("a number is " + value + " where the most is " + most);
        }
        return (int) value;
    }

    public byte[] blob() {
        int from = skip(varint(Integer.MAX_VALUE));
        return Arrays.copyOfRange(bytes, from, position);
    }

    public String text() {
        return new String(blob(), UTF_8);
    }

    /** A text that must be well formed. */
    public String utf8() {
        return utf8(varint(Integer.MAX_VALUE));
    }

    /** The same, for one whose length has been read. */
    public String utf8(int length) {
        return Utf8.decode(bytes, skip(length), length);
    }

    /** The array that is read. */
    public byte[] array() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return end - position;
    }

    /** Steps over bytes, and gives the place of the first. */
    public int skip(int count) {
        if (count > remaining()) {
            throw new WireException("a message is cut short");
        }
        position += count;
        return position - count;
    }
}
