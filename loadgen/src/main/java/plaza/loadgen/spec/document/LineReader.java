package plaza.loadgen.spec.document;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonEncoding;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;

/** Reads a stream's text a line at a time, up to a limit. */
final class LineReader {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    private final JsonEncoding encoding;
    private final LineNumberReader in;
    private final long maxBytes;
    private long bytesRead;
    private boolean hasEnded;

    LineReader(InputStream bytes, long maxBytes) throws IOException {
        byte[] start = bytes.readNBytes(Integer.BYTES);
        encoding = encodingOf(start);
        Charset charset = encoding == JsonEncoding.UTF8 ? ISO_8859_1 : Charset.forName(encoding.getJavaName());
        in = new LineNumberReader(new InputStreamReader(
                new SequenceInputStream(new ByteArrayInputStream(start), bytes), charset.newDecoder()));
        this.maxBytes = maxBytes;
    }

    static void requireWithin(long bytes, long maxBytes) throws IOException {
        if (bytes > maxBytes) {
            throw new IOException("it is larger than the limit of " + Units.formatSize(maxBytes));
        }
    }

    /** Whether there is another line. Text that ends in a line end has an empty one after that. */
    boolean hasLine() {
        return !hasEnded;
    }

    /** The next line, without its end. Throws {@link InputException} if it is too long. */
    String readLine(int maxCharacters) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = read(); !hasEnded && next != '\n'; next = read()) {
            if (line.length() == maxCharacters) {
                throw new InputException("This line is longer than the limit of " + maxCharacters + " characters.");
            }
            line.append((char) next);
        }
        String text = encoding == JsonEncoding.UTF8 ? decode(line.toString().getBytes(ISO_8859_1)) : line.toString();
        // A later line has a mark too where two saved files were joined.
        return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    }

    private int read() throws IOException {
        int next = in.read();
        if (next == 0) {
            throw new IOException("it is not text. Save it as plain text in UTF-8");
        }
        hasEnded = next < 0;
        bytesRead += hasEnded ? 0 : encoding.bits() / Byte.SIZE;
        requireWithin(bytesRead, maxBytes);
        return next;
    }

    /** Excel saves Windows-1252. Libraries that guess a character set take short lists of names for Greek or Thai. */
    private static String decode(byte[] line) {
        String text = new String(line, UTF_8);
        return Arrays.equals(text.getBytes(UTF_8), line) ? text : new String(line, WINDOWS_1252);
    }

    /** Jackson tells UTF-8, UTF-16 and UTF-32 apart, with a byte order mark or without. The text need not be JSON. */
    private static JsonEncoding encodingOf(byte[] start) throws IOException {
        try (IOContext context = new IOContext(
                StreamReadConstraints.defaults(),
                StreamWriteConstraints.defaults(),
                ErrorReportConfiguration.defaults(),
                new BufferRecycler(),
                ContentReference.unknown(),
                false)) {
            return new ByteSourceJsonBootstrapper(context, start, 0, start.length).detectEncoding();
        }
    }
}
