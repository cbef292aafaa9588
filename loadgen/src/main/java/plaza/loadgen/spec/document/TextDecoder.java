package plaza.loadgen.spec.document;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import plaza.engine.text.InputException;

/** Works out how a stream's bytes spell its text, and gives that a line at a time. */
final class TextDecoder {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final int SAMPLE_BYTES = 4096;
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    /** UTF-32LE comes before UTF-16LE, whose mark is the start of its own. */
    private static final List<Charset> MARKED =
            List.of(UTF_8, Charset.forName("UTF-32LE"), Charset.forName("UTF-32BE"), UTF_16LE, UTF_16BE);

    /** Empty for single bytes, where each line is UTF-8 if it can be, and otherwise Windows-1252. */
    private final Optional<Charset> wide;

    private final Reader in;
    private final char[] buffer = new char[8192];
    private int position;
    private int end;
    private boolean isAfterCarriageReturn;
    private boolean hasEnded;

    TextDecoder(InputStream bytes) throws IOException {
        byte[] start = bytes.readNBytes(SAMPLE_BYTES);
        wide = byMark(start).or(() -> byZeroBytes(start)).filter(charset -> !charset.equals(UTF_8));
        in = new InputStreamReader(
                new SequenceInputStream(new ByteArrayInputStream(start), bytes),
                wide.orElse(ISO_8859_1).newDecoder());
    }

    /** Whether there is another line. Text that ends in a line end has an empty one after that. */
    boolean hasLine() {
        return !hasEnded;
    }

    /** The next line, without its end. Throws {@link InputException} if it is too long. */
    String readLine(int maxCharacters) throws IOException {
        StringBuilder line = new StringBuilder();
        int allBits = 0;
        for (char next = read(); next != '\n'; next = read()) {
            if (line.length() == maxCharacters) {
                throw new InputException("This line is longer than the limit of " + maxCharacters + " characters.");
            }
            line.append(next);
            allBits |= next;
        }
        String text = wide.isPresent() || allBits < 0x80 ? line.toString() : respell(line.toString());
        // Marks also turn up at the start of later lines, where two saved files were joined.
        return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    }

    /** The next character, with a line feed for any line end and for the end of the text. */
    private char read() throws IOException {
        if (position == end && !fill()) {
            hasEnded = true;
            return '\n';
        }
        char next = buffer[position++];
        if (next == 0) {
            throw new IOException("it is not text. Save it as plain text in UTF-8");
        }
        boolean completesLineEnd = isAfterCarriageReturn && next == '\n';
        isAfterCarriageReturn = next == '\r';
        return completesLineEnd ? read() : isAfterCarriageReturn ? '\n' : next;
    }

    private boolean fill() throws IOException {
        try {
            position = 0;
            end = Math.max(0, in.read(buffer));
            return end > 0;
        } catch (CharacterCodingException malformed) {
            throw new IOException("it is damaged " + wide.orElseThrow() + " text. Save it again as UTF-8", malformed);
        }
    }

    private static String respell(String oneCharacterForEachByte) {
        byte[] bytes = oneCharacterForEachByte.getBytes(ISO_8859_1);
        String text = new String(bytes, UTF_8);
        return Arrays.equals(text.getBytes(UTF_8), bytes) ? text : new String(bytes, WINDOWS_1252);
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
        int[] zerosByParity = new int[2];
        for (int i = 0; i < bytes.length; i++) {
            zerosByParity[i % 2] += bytes[i] == 0 ? 1 : 0;
        }
        if (Math.abs(zerosByParity[0] - zerosByParity[1]) <= bytes.length / 8) {
            return Optional.empty();
        }
        return Optional.of(zerosByParity[0] > zerosByParity[1] ? UTF_16BE : UTF_16LE);
    }
}
