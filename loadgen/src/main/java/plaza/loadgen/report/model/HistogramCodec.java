package plaza.loadgen.report.model;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.HdrHistogram.Histogram;

/** Turns a histogram into HdrHistogram's compressed form in Base64, and back. */
public final class HistogramCodec {
    /** The cookie and the length that come before the compressed part. */
    private static final int ENVELOPE_BYTES = 8;

    /** The start of the compressed part: a cookie, the payload's length, an offset and the number of digits. */
    private static final int HEADER_BYTES = 16;

    private static final int PAYLOAD_LENGTH_OFFSET = 4;
    private static final int DIGITS_OFFSET = 12;

    /** Above the 55,296 counts of nine bytes each that three digits need for every value of a long. */
    private static final int MAX_PAYLOAD_BYTES = 1 << 19;

    private HistogramCodec() {}

    /** The samples as text. Equal samples give equal text, however far their histograms once grew. */
    public static String encode(Distribution distribution) {
        Histogram recorded = distribution.toHistogram();
        Histogram samples = new Histogram(recorded.getNumberOfSignificantValueDigits());
        samples.add(recorded);
        ByteBuffer buffer = ByteBuffer.allocate(samples.getNeededByteBufferCapacity());
        int length = samples.encodeIntoCompressedByteBuffer(buffer);
        return Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length));
    }

    /** The samples that {@code text} holds, unless it is damaged. */
    public static Optional<Distribution> decode(String text, Unit unit, long open) {
        try {
            byte[] bytes = Base64.getDecoder().decode(text);
            return hasBoundedSize(bytes)
                    ? Optional.of(Distribution.of(
                            unit, Histogram.decodeFromCompressedByteBuffer(ByteBuffer.wrap(bytes), 0), open))
                    : Optional.empty();
        } catch (DataFormatException | RuntimeException damaged) {
            // The library reports damage with whichever unchecked exception its decoder runs into.
            return Optional.empty();
        }
    }

    /** The library allocates whatever the header asks for, so the header is looked at first. */
    private static boolean hasBoundedSize(byte[] bytes) throws DataFormatException {
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(bytes, ENVELOPE_BYTES, bytes.length - ENVELOPE_BYTES);
            ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
            return inflater.inflate(header) == HEADER_BYTES
                    && header.getInt(PAYLOAD_LENGTH_OFFSET) <= MAX_PAYLOAD_BYTES
                    && header.getInt(DIGITS_OFFSET) <= Distribution.DIGITS;
        } finally {
            inflater.end();
        }
    }
}
