package plaza.engine.internal.capture;

import java.util.zip.CRC32C;
import net.jpountz.lz4.LZ4Factory;
import plaza.engine.catalog.Catalog;
import plaza.engine.internal.wire.LittleEndian;

/** The layout that the writer and the reader share. Every stretch of a file is followed by its own CRC-32C. */
final class BlockFormat {
    static final byte[] MAGIC = {(byte) 0x89, 'P', 'L', 'Z', 'C', 'A', 'P', '\n'};

    /** The version of a capture of plaza's own protocol. Its frames are as they came, on either wire. */
    static final int OF_FRAMES = 1;
    /** The version of a capture of any other protocol. */
    static final int OF_MESSAGES = 2;

    static final int PREAMBLE_BYTES = MAGIC.length + Integer.BYTES;

    static final byte HEADER = 1;
    static final byte EVENTS = 2;
    static final byte TRAILER = 3;

    /** A block's kind, its size as stored, and its size unpacked. */
    static final int HEAD_BYTES = 1 + 2 * Integer.BYTES;

    static final int CHECKSUM_BYTES = Integer.BYTES;

    /** Room for the largest frame behind a nearly full block. */
    static final int MAX_BYTES = Catalog.MAX_FRAME_BYTES + (1 << 20);

    static final int INTACT = -1;
    static final int SCRAMBLED = -2;

    private static final int CRC32C_POLYNOMIAL = 0x82F63B78;

    private BlockFormat() {}

    /** Plain Java, which needs no native library or Unsafe, and checks its bounds. */
    static LZ4Factory lz4() {
        return LZ4Factory.safeInstance();
    }

    /** Puts the checksum of the first {@code length} bytes after them, and gives the size with it. */
    static int seal(byte[] bytes, int length) {
        LittleEndian.putInt(bytes, length, checksum(bytes, length));
        return length + CHECKSUM_BYTES;
    }

    /** Checks sealed bytes. Gives {@link #INTACT}, the place of the byte with one flipped bit, or {@link #SCRAMBLED}. */
    static int findDamage(byte[] bytes, int length) {
        int syndrome = checksum(bytes, length) ^ LittleEndian.getInt(bytes, length);
        if (syndrome == 0) {
            return INTACT;
        }
        if (Integer.bitCount(syndrome) == 1) {
            return length + Integer.numberOfTrailingZeros(syndrome) / Byte.SIZE;
        }
        // A CRC is linear, so what one flipped bit does to it depends only on that bit's distance from the end.
        int effect = 1;
        for (int bit = length * Byte.SIZE - 1; bit >= 0; bit--) {
            effect = (effect >>> 1) ^ (-(effect & 1) & CRC32C_POLYNOMIAL);
            if (effect == syndrome) {
                return bit / Byte.SIZE;
            }
        }
        return SCRAMBLED;
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
