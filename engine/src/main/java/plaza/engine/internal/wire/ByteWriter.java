package plaza.engine.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Builds a message in an array that grows. It can be cleared and used again. */
public final class ByteWriter {
    private byte[] bytes = new byte[64];
    private int length;

    public ByteWriter clear() {
        length = 0;
        return this;
    }

    public ByteWriter u8(int value) {
        reserve(1);
        bytes[length++] = (byte) value;
        return this;
    }

    public ByteWriter u32(int value) {
        reserve(Integer.BYTES);
        LittleEndian.putInt(bytes, length, value);
        length += Integer.BYTES;
        return this;
    }

    public ByteWriter u64(long value) {
        reserve(Long.BYTES);
        LittleEndian.putLong(bytes, length, value);
        length += Long.BYTES;
        return this;
    }

    public ByteWriter f64(double value) {
        return u64(Double.doubleToLongBits(value));
    }

    /** Seven bits a byte, lowest first, with the top bit set on all but the last. */
    public ByteWriter varint(long value) {
        reserve(10);
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[length++] = (byte) (rest | 0x80);
        }
        bytes[length++] = (byte) rest;
        return this;
    }

    public ByteWriter raw(byte[] source, int offset, int count) {
        reserve(count);
        System.arraycopy(source, offset, bytes, length, count);
        length += count;
        return this;
    }

    /** Bytes after their count. */
    public ByteWriter blob(byte[] source) {
        return varint(source.length).raw(source, 0, source.length);
    }

    public ByteWriter text(String text) {
        return blob(text.getBytes(UTF_8));
    }

    /** The array that is written to, which changes as it grows. */
    public byte[] array() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, length);
    }

    private void reserve(int count) {
        if (length + count > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(length + count, bytes.length * 2));
        }
    }
}
