package plaza.engine.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import plaza.engine.catalog.Field;
import plaza.engine.rules.SetDigest;

/** Text as it travels. */
public final class Utf8 {
    private Utf8() {}

    /** Reads a peer's text, which must be well formed. */
    public static String decode(byte[] bytes, int offset, int length) {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, offset, length))
                    .toString();
        } catch (CharacterCodingException malformed) {
            throw new WireException("a text is not UTF-8");
        }
    }

    /** The whole characters that fit a field's limit. That is the same array if they all do. */
    public static byte[] cut(byte[] text, Field field) {
        int length = field.maxBytes();
        if (text.length <= length) {
            return text;
        }
        while ((text[length] & 0xC0) == 0x80) {
            length--;
        }
        return Arrays.copyOf(text, length);
    }

    /** What stands for a text in the digest of values. That of the empty text is 0. */
    public static long code(byte[] bytes, int offset, int length) {
        long code = 0;
        for (int at = offset; at < offset + length; at++) {
            code = SetDigest.mix(code + (bytes[at] & 0xFF));
        }
        return code;
    }

    /** Reads the length that comes before a field's text. */
    public static int readLength(ByteReader in, Field field) {
        long length = in.varint();
        if (length > field.maxBytes()) {
            throw new WireException(
                    Close.TOO_LARGE, "the text " + field + " is over its limit of " + field.maxBytes() + " bytes");
        }
        return (int) length;
    }

    /** The most that a field's text takes, with its length. */
    static int maxBytes(Field field) {
        return field.maxBytes() + (field.maxBytes() < 128 ? 1 : 2);
    }
}
