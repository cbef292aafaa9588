package plaza.loadgen.client.protocol.colyseus.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.WireException;

/** Reads Colyseus's numbers and strings, which have MessagePack's prefixes but are little-endian. */
public final class SchemaReader {
    private static final byte[] NOTHING = {};

    private final ByteReader in = new ByteReader();
    private byte[] bytes = NOTHING;

    public SchemaReader wrap(byte[] source, int offset, int length) {
        bytes = source;
        in.wrap(source, offset, length);
        return this;
    }

    /** Lets go of the message, which may be large. */
    public void release() {
        wrap(NOTHING, 0, 0);
    }

    public int position() {
        return in.position();
    }

    public int remaining() {
        return in.remaining();
    }

    /** Steps over bytes, and gives the place of the first. */
    public int skip(int count) {
        return in.skip(count);
    }

    /** The next byte, which stays unread, or -1 at the end. */
    public int peek() {
        return in.remaining() == 0 ? -1 : bytes[in.position()] & 0xFF;
    }

    public int u8() {
        return in.u8();
    }

    int u16() {
        int at = in.skip(Short.BYTES);
        return (bytes[at] & 0xFF) | (bytes[at + 1] & 0xFF) << 8;
    }

    int i32() {
        return in.u32();
    }

    long u32() {
        return Integer.toUnsignedLong(in.u32());
    }

    long i64() {
        return in.u64();
    }

    double u64() {
        return u32() + u32() * 0x1p32;
    }

    double f32() {
        return Float.intBitsToFloat(in.u32());
    }

    double f64() {
        return in.f64();
    }

    /** A number whose first byte says how it is written. */
    public double number() {
        int prefix = u8();
        return switch (prefix) {
            case 0xCA -> f32();
            case 0xCB -> f64();
            case 0xCC -> u8();
            case 0xCD -> u16();
            case 0xCE -> u32();
            case 0xCF -> u64();
            case 0xD0 -> (byte) u8();
            case 0xD1 -> (short) u16();
            case 0xD2 -> i32();
            case 0xD3 -> (double) i64();
            default -> {
                if (prefix >= 0x80 && prefix < 0xE0) {
                    throw new WireException("a number starts with the byte " + prefix);
                }
                yield (byte) prefix;
            }
        };
    }

    /** A {@link #number} that is an id, a position or a length. */
    public int index() {
        int prefix = peek();
        if (prefix < 0x80) {
            return u8();
        }
        if (prefix == 0xCD) {
            in.skip(1);
            return u16();
        }
        double number = number();
        if (number < 0 || number != (int) number) {
            throw new WireException(number + " is not an id, a position or a length");
        }
        return (int) number;
    }

    public boolean isAtString() {
        int prefix = peek();
        return (prefix >= 0xA0 && prefix < 0xC0) || (prefix >= 0xD9 && prefix <= 0xDB);
    }

    public String string() {
        boolean isString = isAtString();
        int prefix = u8();
        if (!isString) {
            throw new WireException("a string starts with the byte " + prefix);
        }
        return utf8(
                switch (prefix) {
                    case 0xD9 -> u8();
                    case 0xDA -> u16();
                    case 0xDB -> (int) Math.min(u32(), Integer.MAX_VALUE);
                    default -> prefix & 0x1F;
                });
    }

    /** A copy. */
    public byte[] bytes(int count) {
        int start = in.skip(count);
        return Arrays.copyOfRange(bytes, start, start + count);
    }

    public String utf8(int lengthBytes) {
        return new String(bytes, in.skip(lengthBytes), lengthBytes, UTF_8);
    }
}
