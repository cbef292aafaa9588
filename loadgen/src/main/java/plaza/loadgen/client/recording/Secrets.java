package plaza.loadgen.client.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import plaza.engine.rules.SetDigest;

/**
 * The values that a run's capture must not hold, whichever client's message they turn up in. Any thread may use it. A mask
 * is as long as its secret, so that a binary message can still be decoded, and has the secret's number in it.
 */
final class Secrets {
    /** A shorter value would be found in any message. */
    private static final int SHORTEST_BYTES = 6;

    /** Of all that a run learns from its server, with a rough size for each entry. A login takes a few hundred. */
    private static final long MAX_LEARNT_BYTES = 256 << 20;

    private static final int ENTRY_BYTES = 128;
    private static final int FILTER_INDEX_BITS = 23;
    private static final byte STAR = '*';

    private final Map<ByteBuffer, Integer> numbers = new ConcurrentHashMap<>();

    /** The lengths of the secrets that begin with the same {@link #SHORTEST_BYTES}. */
    private final Map<Long, int[]> lengthsByStart = new ConcurrentHashMap<>();

    /** A bit for the hash of each of those starts, which rules out nearly every place in a message at once. */
    private final AtomicLongArray filter = new AtomicLongArray((1 << FILTER_INDEX_BITS) / Long.SIZE);

    private int count;
    private long learntBytes;

    /** Takes a value that the user gave. It is also found as JSON and URLs spell it. */
    synchronized void add(String value) {
        index(value);
    }

    /** Takes a value that came up during the run, unless there have been too many. */
    synchronized void learn(String value) {
        if (learntBytes < MAX_LEARNT_BYTES) {
            learntBytes += index(value);
        }
    }

    boolean holds(String value) {
        return numbers.containsKey(ByteBuffer.wrap(value.getBytes(UTF_8)));
    }

    String mask(String text) {
        return new String(mask(text.getBytes(UTF_8)), UTF_8);
    }

    /** Gives a copy in which every secret is masked, even where two overlap. */
    byte[] mask(byte[] bytes) {
        byte[] masked = bytes.clone();
        int maskedEnd = 0;
        long start = 0;
        for (int i = 0; i < bytes.length; i++) {
            start = shift(start, bytes[i]);
            int from = i + 1 - SHORTEST_BYTES;
            int bit = bitOf(start);
            if (from < 0 || (filter.get(bit / Long.SIZE) & 1L << bit) == 0) {
                continue;
            }
            for (int length : lengthsByStart.getOrDefault(start, new int[0])) {
                Integer number = from + length > maskedEnd && length <= bytes.length - from
                        ? numbers.get(ByteBuffer.wrap(bytes, from, length))
                        : null;
                if (number != null) {
                    maskedEnd = from + length;
                    write(number, masked, from, maskedEnd);
                }
            }
        }
        return masked;
    }

    /** Gives about how much memory the value has taken. */
    private long index(String value) {
        if (value.getBytes(UTF_8).length < SHORTEST_BYTES || holds(value)) {
            return 0;
        }
        count++;
        String inJson = new String(JsonStringEncoder.getInstance().quoteAsString(value));
        List<byte[]> spellings = Stream.of(value, inJson, inJson.replace("/", "\\/"), URLEncoder.encode(value, UTF_8))
                .distinct()
                .map(spelling -> spelling.getBytes(UTF_8))
                .toList();
        spellings.forEach(this::indexSpelling);
        return spellings.stream()
                .mapToLong(spelling -> spelling.length + ENTRY_BYTES)
                .sum();
    }

    private void indexSpelling(byte[] secret) {
        long start = 0;
        for (int i = 0; i < SHORTEST_BYTES; i++) {
            start = shift(start, secret[i]);
        }
        numbers.putIfAbsent(ByteBuffer.wrap(secret), count);
        lengthsByStart.merge(
                start,
                new int[] {secret.length},
                (known, added) -> IntStream.concat(IntStream.of(known), IntStream.of(added))
                        .distinct()
                        .toArray());
        int bit = bitOf(start);
        filter.accumulateAndGet(bit / Long.SIZE, 1L << bit, (bits, added) -> bits | added);
    }

    /** Such as {@code *17*****}. */
    private static void write(int number, byte[] bytes, int from, int to) {
        Arrays.fill(bytes, from, to, STAR);
        byte[] digits = Integer.toString(number).getBytes(UTF_8);
        if (digits.length < to - from) {
            System.arraycopy(digits, 0, bytes, from + 1, digits.length);
        }
    }

    private static long shift(long start, byte next) {
        return (start << Byte.SIZE | (next & 0xFF)) & ((1L << (SHORTEST_BYTES * Byte.SIZE)) - 1);
    }

    private static int bitOf(long start) {
        return (int) (SetDigest.mix(start) >>> (Long.SIZE - FILTER_INDEX_BITS));
    }
}
