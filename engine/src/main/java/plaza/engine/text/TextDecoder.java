package plaza.engine.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Works out how a file's bytes spell its text. */
final class TextDecoder {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final int SAMPLE_BYTES = 4096;
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    /** UTF-32LE comes before UTF-16LE, whose mark is the start of its own. */
    private static final List<Charset> MARKED =
            List.of(UTF_8, Charset.forName("UTF-32LE"), Charset.forName("UTF-32BE"), UTF_16LE, UTF_16BE);

    private TextDecoder() {}

    static String decode(byte[] bytes) {
        Optional<Charset> evident = byMark(bytes).or(() -> byZeroBytes(bytes));
        String text;
        try {
            text = evident.orElse(UTF_8)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException malformed) {
            if (evident.isPresent()) {
                throw new InputException(
                        "it is damaged " + evident.get() + " text. Save it again as UTF-8.", malformed);
            }
            text = new String(bytes, WINDOWS_1252);
        }
        if (text.indexOf('\0') >= 0) {
            throw new InputException("it is not text. Save it as plain text in UTF-8.");
        }
        // Marks also turn up at the start of later lines, where two saved files were joined.
        String lines = text.replace("\r\n", "\n").replace('\r', '\n').replace("\n" + BYTE_ORDER_MARK, "\n");
        return lines.startsWith(BYTE_ORDER_MARK) ? lines.substring(1) : lines;
    }

    private static Optional<Charset> byMark(byte[] bytes) {
        for (Charset charset : MARKED) {
            byte[] mark = BYTE_ORDER_MARK.getBytes(charset);
            if (bytes.length >= mark.length && Arrays.equals(bytes, 0, mark.length, mark, 0, mark.length)) {
                return Optional.of(charset);
            }
        }
        return Optional.empty();
    }

    /** Digits, spaces and Latin letters leave every other byte of UTF-16 zero, and no other text has zeros at all. */
    private static Optional<Charset> byZeroBytes(byte[] bytes) {
        int sampled = Math.min(bytes.length, SAMPLE_BYTES);
        int[] zerosByParity = new int[2];
        for (int i = 0; i < sampled; i++) {
            zerosByParity[i % 2] += bytes[i] == 0 ? 1 : 0;
        }
        if (Math.abs(zerosByParity[0] - zerosByParity[1]) <= sampled / 8) {
            return Optional.empty();
        }
        return Optional.of(zerosByParity[0] > zerosByParity[1] ? UTF_16BE : UTF_16LE);
    }
}
