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

    /** The start of the compressed part: a cookie, the payload's length, an offset, the digits and the range. */
    private static final int HEADER_BYTES = 32;

    private static final int PAYLOAD_LENGTH_OFFSET = 4;
    private static final int DIGITS_OFFSET = 12;
    private static final int LOWEST_OFFSET = 16;
    private static final int HIGHEST_OFFSET = 24;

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
            ByteBuffer header = headerOf(bytes);
            // The library allocates whatever the header asks for.
            return header.getInt(PAYLOAD_LENGTH_OFFSET) <= MAX_PAYLOAD_BYTES
                            && header.getInt(DIGITS_OFFSET) <= Distribution.DIGITS
                    ? Optional.of(Distribution.of(
                            unit, Histogram.decodeFromCompressedByteBuffer(ByteBuffer.wrap(bytes), 0), open))
                    : Optional.empty();
        } catch (DataFormatException | RuntimeException damaged) {
            // The library reports damage with whichever unchecked exception its decoder runs into.
            return Optional.empty();
        }
    }

    /**
     * About what the histogram in {@code text} takes once it is decoded and has this many digits, or 0 if it is
     * damaged. That goes by its range, and so a hundred characters can stand for 400 KiB.
     */
    public static long heapBytes(String text, int leastDigits) {
        try {
            ByteBuffer header = headerOf(Base64.getDecoder().decode(text));
            int digits = Math.max(leastDigits, Math.min(Distribution.DIGITS, header.getInt(DIGITS_OFFSET)));
            int doublings = Math.max(
                    bitsOf(header.getLong(LOWEST_OFFSET)),
                    bitsOf(header.getLong(HIGHEST_OFFSET)) - bitsOf(countsPerDoubling(digits)));
            return (1L + doublings) * countsPerDoubling(digits) * Long.BYTES;
        } catch (DataFormatException | IllegalArgumentException | IndexOutOfBoundsException damaged) {
            return 0;
        }
    }

    private static long countsPerDoubling(int digits) {
        return 1L << bitsOf((long) Math.pow(10, digits));
    }

    private static int bitsOf(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }

    private static ByteBuffer headerOf(byte[] bytes) throws DataFormatException {
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(bytes, ENVELOPE_BYTES, bytes.length - ENVELOPE_BYTES);
            ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
            inflater.inflate(header);
            return header.flip();
        } finally {
            inflater.end();
        }
    }
}
